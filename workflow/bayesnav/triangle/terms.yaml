- term: Egocentric model
  match: "[Ee]gocentric|[Tt]rigonometric"
  means: priors bias the way home itself. In the trigonometric model they bias the legs and the turn, and in the five-prior model both.
- {term: Positional R², means: "the share of the end points' scatter that a model explains. Below 0, their mean does better."}
- {term: Continuous solver, match: "continuous solvers?|configural", means: "one whose head turns toward home on the way. A configural one works it out at the end."}
- {term: Encoding error, match: "encoding-error|vector-addition|leaky-integrator", means: "legs and turn are misremembered linearly. Vector addition weights the two legs, and a leaky integrator lets the path fade."}
