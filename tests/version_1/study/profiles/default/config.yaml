cores: all
# A fault in one dataset does not cost the others their results.
keep-going: true
# Whatever an interrupted run left half written is made again.
rerun-incomplete: true
