- {term: Causal inference, means: the cues are fused only as far as they seem to come from one source.}
- term: Averaging, selection, matching
  match: Averaging|Selection|Probability matching
  means: ways to respond when unsure of one source. They blend both answers, take the likelier, or draw between them.
- {term: Forced fusion, match: "[Ff]orced fusion|[Ss]egregation", means: always fusing the cues. Segregation never does.}
- {term: Fixed criterion, match: "[Ff]ixed criterion", means: "the cues count as one whenever they seem nearer than some distance, however reliable they are."}
