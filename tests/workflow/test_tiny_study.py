"""One tiny study through Snakemake, quick enough for every run of the tests."""

import re

import gramvec


def test_a_study_has_the_bytes_of_the_library_and_ends_by_naming_its_report(folder, tmp_path):
    private = {"sst": "http://127.0.0.1/sst.zip?key=private"}
    output = folder.write_study(models={"small": {"dim": 16, "epochs": 3}}, sources=private).run()
    assert "] train_word2vec model=small (threads: " in output
    assert "Done. Open results/tiny/report.html" in output
    gramvec.train(folder.path / "text", dim=16, epochs=3).save(tmp_path / "small.safetensors")
    assert folder.vectors() == {"small.safetensors": (tmp_path / "small.safetensors").read_bytes()}
    page = (folder.path / "results/tiny/report.html").read_text(encoding="utf-8")
    assert "key=private" not in page
    assert all(f"<td>{step}</td>" in page for step in ("Encode part", "Train word2vec"))
    assert re.search(r'id="model-costs".*?<td>small</td>.*?\d MiB.*?id="step-costs"', page, re.DOTALL)
    assert re.search("^Nothing to be done", folder.run("--cores", "1", "--config", "memory=1GiB"), re.MULTILINE)
