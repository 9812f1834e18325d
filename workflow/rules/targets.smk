from gramvec.study.artefacts import GRAM_PAPER, SALIENCE_PAPER


rule sources:
    """Download all that the study needs. It then runs offline."""
    input:
        plan.source_folders(),


rule vectors:
    """The study's own models, and those of the papers that its tables and figures use."""
    input:
        plan.vector_files(),


rule gram_paper:
    """The gram paper's tables and figures."""
    input:
        plan.artefact_files(GRAM_PAPER),


rule salience_paper:
    """The salience paper's tables and figures."""
    input:
        plan.artefact_files(SALIENCE_PAPER),
