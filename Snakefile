include: "workflow/Snakefile"


# Rules of your own can go here; docs/extending.md has examples.

workflow.default_target = "all"
check_inputs()
