"""What the Snakemake rules call: resources, jobs, locks and the launcher."""
