import pandas as pd
import pytest
from speeches import SMALL, speeches

import gramvec


@pytest.mark.slow
def test_a_study_compares_as_the_library_does_and_gives_each_seed(folder, tmp_path):
    speeches(80).to_csv(table := folder.path / "speeches.csv", index=False)
    comparisons = {"parties": {"by": "party"}, "eras": {"by": "year", "breaks": 1920, "model": SMALL | {"dim": 16}}}
    study = {"corpus": "speeches.csv", "models": {"small": SMALL}, "seeds": [1, 7], "comparisons": comparisons}
    folder.write_study(**study).run("all", "seeds")
    results = folder.path / "results/tiny"

    gramvec.compare(table, by="party", **SMALL).save(tmp_path / "parties")
    for name in ("shifts.csv", "vectors/Republican.safetensors", "report.html"):
        assert (results / "comparisons/parties" / name).read_bytes() == (tmp_path / "parties" / name).read_bytes()
    eras = gramvec.Comparison(results / "comparisons/eras")
    assert eras.shifts()["term"][0] == "energy" and eras.model.dim == 16
    assert list(folder.vectors()) == ["small.safetensors"]

    assert gramvec.load(results / "seeds/small/seed-7.safetensors").meta["settings"]["seed"] == 7
    assert 0 < pd.read_csv(results / "seeds/small/stability.csv")["stability"].mean() < 1

    comparisons["parties"]["cluster"] = "president"
    rerun = folder.write_study(**study).rules_run()
    assert rerun - {"report"} == {"collect_documents", "compare_groups", "report_comparison"}
