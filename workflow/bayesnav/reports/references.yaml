# What reports cite. A public source is found here by its name.

mcnamara2022:
  author: ['McNamara, T. P.', 'Chen, X.']
  year: 2022
  title: Bayesian decision theory and navigation
  journal: Psychonomic Bulletin & Review
  doi: 10.3758/s13423-021-01988-9

chen2017:
  author: ['Chen, X.', 'McNamara, T. P.', 'Kelly, J. W.', 'Wolbers, T.']
  year: 2017
  title: Cue combination in human spatial navigation
  journal: Cognitive Psychology
  volume: 95
  pages: 105–144

harootonian2022:
  author: ['Harootonian, S. K.', 'Ekstrom, A. D.', 'Wilson, R. C.']
  year: 2022
  title: Combination and competition between path integration and landmark navigation in the estimation
    of heading direction
  journal: PLOS Computational Biology
  volume: 18
  pages: e1009222
  doi: 10.1371/journal.pcbi.1009222

dewinkel2017:
  author: ['de Winkel, K. N.', 'Katliar, M.', 'Bülthoff, H. H.']
  year: 2017
  title: Causal inference in multisensory heading estimation
  journal: PLoS ONE
  volume: 12
  pages: e0169676

kording2007:
  author: ['Körding, K. P.', 'Beierholm, U.', 'Ma, W. J.', 'Quartz, S.', 'Tenenbaum, J. B.', 'Shams,
      L.']
  year: 2007
  title: Causal inference in multisensory perception
  journal: PLoS ONE
  volume: 2
  pages: e943

yudice2022:
  author: ['Yudice, J. W. G.']
  year: 2022
  title: Understanding the role of magnitude estimation in navigation
  school: LMU Munich

petzschner2011:
  author: ['Petzschner, F. H.', 'Glasauer, S.']
  year: 2011
  title: 'Iterative Bayesian estimation as an explanation for range and regression effects: A study
    on human path integration'
  journal: Journal of Neuroscience
  volume: 31
  pages: 17220–17229

glasauer2021:
  author: ['Glasauer, S.', 'Shi, Z.']
  year: 2021
  title: 'The origin of Vierordt''s law: The experimental protocol matters'
  journal: PsyCh Journal
  volume: 10
  pages: 732–741

harootonian2020:
  author: ['Harootonian, S. K.', 'Wilson, R. C.', 'Hejtmánek, L.', 'Ziskin, E. M.', 'Ekstrom, A. D.']
  year: 2020
  title: 'Path integration in large-scale space and with novel geometries: Comparing vector addition
    and encoding-error models'
  journal: PLOS Computational Biology
  volume: 16
  pages: e1007489

tassinari2006:
  author: ['Tassinari, H.', 'Hudson, T. E.', 'Landy, M. S.']
  year: 2006
  title: Combining priors and noisy visual cues in a rapid pointing task
  journal: Journal of Neuroscience
  volume: 26
  pages: 10154–10163

kang:
  author: ['Kang, Y. H. R.', 'Wolpert, D. M.', 'Lengyel, M.']
  year: n.d.
  title: An image-computable ideal observer model of navigation explains homing behavior and grid/place
    field deformation
  howpublished: Conference abstract

bellmund2020:
  author: ['Bellmund, J. L. S.', 'de Cothi, W.', 'Ruiter, T. A.', 'Nau, M.', 'Barry, C.', 'Doeller,
      C. F.']
  year: 2020
  title: Deforming the metric of cognitive maps distorts memory
  journal: Nature Human Behaviour
  volume: 4
  pages: 177–188

krupic2015:
  author: ['Krupic, J.', 'Bauza, M.', 'Burton, S.', 'Barry, C.', 'O''Keefe, J.']
  year: 2015
  title: Grid cell symmetry is shaped by environmental geometry
  journal: Nature
  volume: 518
  pages: 232–235

hartley2004:
  author: ['Hartley, T.', 'Trinkler, I.', 'Burgess, N.']
  year: 2004
  title: Geometric determinants of human spatial memory
  journal: Cognition
  volume: 94
  pages: 39–75

chen2015:
  author: ['Chen, X.', 'He, Q.', 'Kelly, J. W.', 'Fiete, I. R.', 'McNamara, T. P.']
  year: 2015
  title: Bias in human path integration is predicted by properties of grid cells
  journal: Current Biology
  volume: 25
  pages: 1771–1776

okeefe1996:
  author: ['O''Keefe, J.', 'Burgess, N.']
  year: 1996
  title: Geometric determinants of the place fields of hippocampal neurons
  journal: Nature
  volume: 381
  pages: 425–428

barry2007:
  author: ['Barry, C.', 'Hayman, R.', 'Burgess, N.', 'Jeffery, K. J.']
  year: 2007
  title: Experience-dependent rescaling of entorhinal grids
  journal: Nature Neuroscience
  volume: 10
  pages: 682–684

keinath2018:
  author: ['Keinath, A. T.', 'Epstein, R. A.', 'Balasubramanian, V.']
  year: 2018
  title: Environmental deformations dynamically shift the grid cell spatial metric
  journal: eLife
  volume: 7
  pages: e38169

schuirmann1987:
  author: ['Schuirmann, D. J.']
  year: 1987
  title: A comparison of the two one-sided tests procedure and the power approach for assessing the
    equivalence of average bioavailability
  journal: Journal of Pharmacokinetics and Biopharmaceutics
  volume: 15
  pages: 657–680

holm1979:
  author: ['Holm, S.']
  year: 1979
  title: A simple sequentially rejective multiple test procedure
  journal: Scandinavian Journal of Statistics
  volume: 6
  pages: 65–70

rouder2009:
  author: ['Rouder, J. N.', 'Speckman, P. L.', 'Sun, D.', 'Morey, R. D.', 'Iverson, G.']
  year: 2009
  title: Bayesian t tests for accepting and rejecting the null hypothesis
  journal: Psychonomic Bulletin & Review
  volume: 16
  pages: 225–237

keinath2021:
  author: ['Keinath, A. T.', 'Rechnitz, O.', 'Balasubramanian, V.', 'Epstein, R. A.']
  year: 2021
  title: Environmental deformations dynamically shift human spatial memory
  journal: Hippocampus
  doi: 10.1002/hipo.23265
