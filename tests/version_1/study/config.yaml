# `bayesnav inspect FILE` drafts an entry for a file of your own.

seed: 1

datasets:
  example:
    kind: cue_combination
    title: Example homing experiment
    simulated: true  # labels every table and figure. Remove it for real participants
    path: data/simulated_*.csv
    columns: {participant: file_name}  # one file a participant
    conflict: {rotation: -15}  # cue A turned about the start
    cues: {cue_a: Landmarks, cue_b: Self-motion}
    unit: m
