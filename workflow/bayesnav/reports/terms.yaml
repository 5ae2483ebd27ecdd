# Each is explained where a page first has it. `match` is a pattern, if the term itself will not do.
- {term: SD, match: "SDs?", means: "standard deviation, the scatter about the mean. Smaller is more precise."}
- {term: 95% interval, match: "95% (?:intervals?|from)", means: the values that the data leave plausible.}
- {term: Holm, match: Holm, means: a correction of p for the number of tests made.}
- term: Bayes factor
  match: Bayes factors?|BF₁₀
  means: how many times likelier the data are under one account than another. Beyond 3, or ⅓, it counts as evidence.
- {term: Equivalence test, means: "it shows that a difference is smaller than a stated margin, which a large p cannot."}
- {term: Effect size, means: "a difference in units of the SD between people: d within them, and Hedges' g between."}
- {term: R², match: R², means: the share of the variance that a model explains.}
- {term: RMSE, match: "RMSEs?", means: "root mean squared error, the typical miss of a model's predictions."}
- {term: Held-out, means: "predicted from other trials than those scored, so that flexibility is no advantage."}
- {term: Log evidence, means: "how well a model fits, less a penalty for its parameters. A lead of 3 is strong."}
- term: Protected exceedance probability
  match: protected exceedance probability|P\(commonest\)
  means: the probability that more people follow this model than any other.
- {term: Power, match: "[Pp]ower", means: how often a study would find an effect that is there.}
- {term: False positives, means: how often a study would find an effect that is not there.}
- {term: Prior, match: "(?<!Cauchy )[Pp]riors?", means: "what an observer expects before a trial, from experience."}
- {term: Lapse, match: "[Ll]apses?", means: a response that ignores the stimulus.}
- {term: Partial η², match: η²|ε, means: "an ANOVA's effect size. ε, at most 1, scales its degrees of freedom."}
