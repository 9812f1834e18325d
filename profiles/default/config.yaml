# Snakemake reads this unasked, and it wins over any --profile. Keep cluster settings out of it, `cores` too.
rerun-incomplete: true
scheduler: greedy  # the default solver starts a process for each choice
quiet: [host, reason]
rerun-triggers: [mtime, params, input]  # params hold a digest of the code, so a mere reinstall reruns nothing
