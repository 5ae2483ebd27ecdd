- {term: Conflict, match: "conflict(?:s| trials?)", means: "one cue is secretly moved, so that the response shows how far it is followed."}
- {term: Optimal weight, match: "[Oo]ptimal weights?", means: "the one that gives the least scatter: the more precise a cue is alone, the more it gets."}
- {term: Signed weight, match: "[Ss]igned weights?", means: "how far responses move with a cue, over how far the cue moved. Noise can put it below 0 or above 1."}
- term: Unsigned weight
  match: unsigned weights?|[Ee]mpirical weights?
  means: the published measure, also called empirical. It comes from distances, which noise inflates, so it is drawn toward ½.
- {term: Weighted loss, match: "[Ww]eighted.loss", means: "McNamara and Chen's model, in which people hedge toward the midpoint between the cues."}
- {term: r, match: "r =|[Cc]alibrated r|[Pp]ublished r", means: "the pull, from 0 (none) to 1 (all the way to that midpoint). It is no correlation."}
- {term: Calibrated test, means: "our test of the pull, which optimal navigators fail only about 5% of the time."}
- {term: Standard model, means: "optimal combination, with no pull."}
- {term: Partially pooled, means: drawn toward the group's mean by as much as a person's few trials leave in doubt.}
- {term: Pool, match: "pools?", means: "trials that share a bias, such as those with one target."}
- {term: R+ and R−, match: R\+|R−|Bayes.average, means: "weighted loss with and without a second look at the cues. The Bayes average weights the two by their fit."}
- {term: Preference, match: "[Pp]reference|log odds", means: "a leaning toward one cue, whatever its precision. In log odds, 0 is none, and 1 turns a weight of .5 into .73."}
