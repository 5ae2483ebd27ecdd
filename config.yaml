# The whole study. docs/configuration.md describes every key.

seed: 1
download: true                  # false forbids the network
data_mirrors: [../shared/data]  # searched before any download; a missing folder is ignored

datasets:
  # Add your own experiment like this. Its results appear in results/my_lab/.
  #
  # my_lab:
  #   kind: cue_combination
  #   path: data/*.csv
  #   columns: {participant: subj, response_x: x, response_y: z}  # only names that differ
  #   conditions: {cue_a: landmark, cue_b: self-motion, combined: both, conflict: conflict}
  #   conflict: {rotation: -15}  # cue A turned about the start; or {shift: 2.5} in 1-D
  #   unit: m

  chen2017_exp1a:
    <<: &chen2017  # what the four experiments share
      kind: cue_combination
      cues: {cue_a: Landmarks, cue_b: Self-motion}
      unit: m
      conflict: {rotation: -15}
      variance_divisor: n - 1  # the paper's; the default, n - pools, is unbiased
    title: Chen et al. (2017), Experiment 1a
    description: >-
      In virtual reality, adults walked past three posts and then returned to the first. They had
      landmarks alone, self-motion alone, both, or both with the landmarks secretly turned by 15°.
      There were three landmarks or one.
    source: chen2017/exp1a/*.dat
    header: [id, gender, day, environment, trial, elapsed, condition,
             post_1, post_2, post_3, post_x, post_z, jitter_x, jitter_z,
             recorded_start_x, recorded_start_z, stop_x, stop_z, response_time]
    columns:
      <<: &chen2017_columns
        participant: id
        target_x: post_x + jitter_x
        target_y: post_z + jitter_z
        response_x: stop_x
        response_y: stop_z
        pool: sign(post_x)  # targets left and right of the midline have their own centroids
      group: environment
    groups: {three_landmarks: 1, one_landmark: 2}
    factors: {group: within}
    conditions: {cue_a: 1, cue_b: 2, combined: 3, conflict: 4}
    exclude:
      - where: {participant: 3, group: three_landmarks}
        reason: as in the paper, because the optimal and empirical weights lie far apart

  chen2017_exp1b:
    <<: *chen2017
    title: Chen et al. (2017), Experiment 1b
    description: >-
      In virtual reality, adults walked past three posts and then returned to the first. They had
      landmarks alone, self-motion alone, both, or both with the landmarks secretly turned by 15°.
      Body rotation made self-motion less reliable in some trials.
    source: chen2017/exp1b/*.dat
    header: [id, gender, day, trial, elapsed, condition, body_rotation,
             post_1, post_2, post_3, post_x, post_z, jitter_x, jitter_z,
             recorded_start_x, recorded_start_z, stop_x, stop_z, response_time]
    ragged_rows: skip  # four rows of s11.dat are an aborted start, with a column missing
    columns: {<<: *chen2017_columns, group: condition}
    groups:  # the landmark condition serves both
      rotation: [1, 22, 32, 42]
      no_rotation: [1, 21, 31, 41]
    factors: {group: within}
    conditions: {cue_a: 1, cue_b: [21, 22], combined: [31, 32], conflict: [41, 42]}

  chen2017_exp2:
    <<: *chen2017
    title: Chen et al. (2017), Experiment 2
    description: >-
      In virtual reality, adults walked past three posts and then returned to the first. They had
      landmarks alone, self-motion alone, both, or both with the landmarks secretly turned by 15°.
      For one group, the landmarks changed their place between trials.
    source: chen2017/exp2/{landmarks}_s{participant}.dat
    header: [id, gender, trial, elapsed, condition, landmark_position,
             post_1, post_2, post_3, post_x, post_z, jitter_x, jitter_z,
             recorded_start_x, recorded_start_z, stop_x, stop_z, response_time]
    columns: {<<: *chen2017_columns, participant: participant}  # the file's own ids have slips
    factors: {landmarks: between}  # the two groups' numbers overlap
    conditions: {cue_a: 1, cue_b: 2, combined: 3, conflict: 4}

  chen2017_exp4:
    <<: *chen2017
    title: Chen et al. (2017), Experiment 4
    description: >-
      In virtual reality, adults walked past three posts and then returned to the first. They had
      landmarks alone, self-motion alone, both, or both with the landmarks secretly turned by 15°.
      They did so on two days, and rated their confidence.
    source: chen2017/exp4/*.dat
    header: [id, gender, trial, elapsed, condition,
             post_1, post_2, post_3, post_x, post_z, jitter_x, jitter_z,
             recorded_start_x, recorded_start_z, stop_x, stop_z, response_time,
             confidence, confidence_time, day]
    columns: {<<: *chen2017_columns, group: day}
    groups: {day_1: 1, day_2: 2}
    factors: {group: within}
    conditions: {cue_a: 1, cue_b: 2, combined: 3, conflict: 4}

  harootonian2022:
    kind: cue_combination
    title: Harootonian et al. (2022), body turns with a glimpse of the room
    description: >-
      In virtual reality, adults were turned in the dark and then turned back to their first
      heading. On most trials they glimpsed the room on the way, secretly offset by up to 180°.
    source: harootonian2022
    columns: {participant: subj, response: respond}
    conditions: {cue_b: noFB, conflict: FB}  # vision was never alone
    conflict: {shift: fb_offset}
    circular: false  # these are amounts of turning
    cues: {cue_a: Vision, cue_b: Body cues}
    unit: °

  dewinkel2017:
    kind: cue_combination
    title: de Winkel et al. (2017), visual and inertial heading
    description: >-
      On a motion platform, adults judged the direction in which they had moved: from vision, from
      inertial cues, or from both, up to 90° apart.
    source: dewinkel2017
    sheet: Mat
    header: [order, modality, profile, visual, inertial, answer, flag]
    columns:  # in radians, with 0 for a cue that is absent
      participant: Subject
      group: Experiment
      condition: modality
      target: 57.29578 * ((modality == 1) * visual + (modality != 1) * inertial)
      response: 57.29578 * answer
    groups: {experiment_1: 1, experiment_2: 2}
    factors: {group: between}
    conditions: {cue_a: 1, cue_b: 2, conflict: 3}
    conflict: {shift: 57.29578 * (visual - inertial)}
    circular: true
    cues: {cue_a: Vision, cue_b: Inertial cues}
    unit: °

  simulated_homing:  # needs no files, so that an offline machine gets a full report
    kind: cue_combination
    title: Simulated homing, with a true r of 0.4
    simulate: {participants: 30, trials: 40, sd_cue_a: 0.4, sd_cue_b: 0.6, r: 0.4}
    cues: {cue_a: Landmarks, cue_b: Self-motion}
    unit: m
    conflict: {rotation: -15}

  drugowitsch2014:
    kind: psychometric
    title: Drugowitsch et al. (2014), heading to the left or right
    description: >-
      On a motion platform, adults said whether they had moved to the left or the right: from
      vision at three coherences, from vestibular cues, or from both. They chose when to respond.
      The paper finds them near optimal once their response times count, which choices alone ignore.
    source: drugowitsch2014/vis_vest_{participant}.mat
    columns: {stimulus: oris, response: choice, condition: mods, level: cohs}
    conditions: {cue_a: 1, cue_b: 2, combined: 3}
    factors: {level: within}
    cues: {cue_a: Vision, cue_b: Vestibular cues}
    unit: °

  simulated_choices:
    kind: psychometric
    title: Simulated choices, from two cues that are combined optimally
    simulate: true
    unit: °

  liu2026:
    kind: causal_inference
    title: Liu, Holland, Ma & Acerbi (2026), audio-visual localisation
    source: liu2026
    sheet: [dataV, dataV_uni, dataA, dataA_uni, dataC]  # matrices in each participant's struct
    header: [level, cue_b, cue_a, response]
    columns: {participant: element, report: sheet_name}
    reports: {cue_a: [dataV, dataV_uni], cue_b: [dataA, dataA_uni], same: dataC}
    choices: {same: 1, different: 2}
    cues: {cue_a: Light, cue_b: Sound}
    unit: °

  acerbi2018:
    kind: causal_inference
    title: Acerbi, Dokka, Angelaki & Ma (2018), visual and vestibular heading
    source: acerbi2018/{participant}_causalinf_{part}.mat
    header: [task, cue_b, cue_a, mean, response, difference, level, coherence, response_same, session]
    columns: {report: task + (part == "cause")}  # only the file's name tells two tasks apart
    reports: {side_a: 2, side_b: [1, 4], same: 5}
    choices: {left: 1, right: 2, same: 1, different: 2}
    missing: {response: [0, 4, 5], response_same: [0, 4, 5]}
    exclude: [{when: abs(cue_a - cue_b) == 50, reason: as in the paper}]
    published:  # of the joint fit, averaged over models
      {sd_cue_b: [6.49, 0.90], sd_cue_a: [4.08, 0.54], sd_cue_a_2: [6.32, 1.00],
       sd_cue_a_3: [11.57, 2.67], p_common: [0.56, 0.05], criterion: [26.5, 3.5]}
    cues: {cue_a: Vision, cue_b: Vestibular cues}
    unit: °

  simulated_sources:
    kind: causal_inference
    title: Simulated reports of two cues' places, by model averaging
    simulate: {participants: 6, repeats: 5, positions: [-15, -5, 5, 15]}
    unit: °

  glasauer2021:
    kind: magnitude
    title: Glasauer & Shi (2021), duration reproduction
    description: >-
      Adults reproduced durations. The same durations came as a random walk, in which each was
      like the last, and in a randomized order.
    source: glasauer2021
    columns: {participant: NSub, condition: RandLevel, trial: NT, stimulus: dur, response: repDur}
    conditions: {random_walk: 1, randomized: 2}
    unit: s
    d0: 0.1  # this and no shift are the settings of the model's published code
    shift: 0
    train: randomized

  harootonian2020:
    kind: triangle
    title: Harootonian et al. (2020), triangle completion
    source: harootonian2020
    columns: &triangles
      participant: subjID
      condition: Vision
      trial: Trial_number
      leg_a: Side.A_B
      leg_b: Side.B_C
      turn: (180 - Angle.B) * (1 - 2 * (Hand == "RH"))  # right-hand triangles run clockwise
      response_turn: (180 - Angle.C + AngleError) * (1 - 2 * (Hand == "RH"))
      response_distance: DistError * AC_dist
    conditions: {vision_on: "on", vision_off: "off"}
    sequence: shared  # the two conditions are interleaved
    min_trials: 8

  harootonian2020_exp2:
    kind: triangle
    title: Harootonian et al. (2020), triangles of many sizes
    source: harootonian2020/Exp2Data.csv
    columns:  # this file has the angles A and C the other way round
      <<: *triangles
      response_turn: (180 - Angle.A + AngleError) * (1 - 2 * (Hand == "RH"))
    conditions: {vision_off: "off"}
    min_trials: 8

  harootonian2022_turns:
    kind: magnitude
    title: Harootonian et al. (2022), body turns in the dark
    description: >-
      In virtual reality, adults were turned in the dark and then turned back to their first
      heading. These are the trials on which they had no glimpse of the room.
    source: harootonian2022
    columns: {participant: subj, stimulus: target, response: respond}
    sequence: shared
    exclude: [{where: {condition: FB}, reason: with visual feedback}]  # they still teach the prior
    unit: °

  simulated_rotations:
    kind: magnitude
    title: Simulated self-rotation, in the design of Yudice (2022)
    simulate: true
    fusion: {unimodal: [visual, vestibular], bimodal: bimodal}
    unit: °

  simulated_triangles:
    kind: triangle
    title: Simulated egocentric navigators, in the design of Yudice (2022)
    simulate: {model: egocentric}
    train: scalene
    unit: m

  simulated_pointing:
    kind: pointing
    title: Simulated pointing, in the design of Tassinari, Hudson & Landy (2006)
    simulate:
      shifts: [0.45, 0.55, 0.65, 0.75, 0.8]  # for 2 to 32 dots: a narrower range than the ideal

rooms:  # lengths in metres. Sizes marked * are our assumptions
  bellmund2020:
    title: Bellmund et al. (2020), homing in a trapezoid
    observer: &people {species: people, gain: 0.08}  # within the interval of keinath2021_exp1's fit
    cell: 1.7  # the trapezoid's narrow end needs a finer grid than usual
    headings: 60
    shapes:
      square: {size: [40.27, 40.27]}
      trapezoid: {corners: [[0, 14], [74.7, 0], [74.7, 36], [0, 22]]}  # * narrow on the left
    tasks: homing

  krupic2015:
    title: Krupic et al. (2015), grid cells in a trapezoid
    observer: rats
    shapes:
      square: {size: [0.9, 0.9]}
      trapezoid: {corners: [[0, 0.35], [1.867, 0], [1.867, 0.9], [0, 0.55]]}  # *
    sweep: &of_rats {gain: [0.003, 0.01, 0.03], step_sd: [0.1, 0.3]}

  hartley2004:
    title: Hartley et al. (2004), homing in a deformed room
    observer: *people
    shapes:  # *
      small: {size: [10, 10]}
      wide: {size: [20, 10]}
      deep: {size: [10, 20]}
      large: {size: [20, 20]}
    familiar: [small, large]  # each is believed while the observer is in every shape
    tasks: homing
    trials: 40
    cell: 0.85  # the usual grid is refused as too coarse at this gain
    headings: 60
    sweep: &of_people {gain: [0.02, 0.08], field_of_view: [50, 90, 150]}  # for `snakemake validate`

  chen2015:
    title: Chen et al. (2015), walking back in the dark
    observer: *people
    shapes:  # *
      square: {size: [7, 7]}
      rectangle: {size: [10, 7]}
    familiar: [square, rectangle]
    tasks: blind_return
    sweep: *of_people

  okeefe1996:
    title: O'Keefe & Burgess (1996), place cells in a deformed box
    observer: {species: rats, wall_height: 0.61}
    shapes:
      small: {size: [0.61, 0.61]}
      wide: {size: [1.22, 0.61]}
      deep: {size: [0.61, 1.22]}
      large: {size: [1.22, 1.22]}
    familiar: [small, large]

  barry2007:
    title: Barry et al. (2007) and Keinath et al. (2018), grid cells in a deformed box
    observer: rats
    shapes:
      large: {size: [1, 1]}
      wide: {size: [1, 0.7]}
      deep: {size: [0.7, 1]}
      small: {size: [0.7, 0.7]}
    familiar: [large, deep]
    tasks: [foraging, homing]
    trials: 50
    sweep: *of_rats

  keinath2021_exp1:
    title: Keinath et al. (2021), Experiment 1
    description: >-
      On a desktop, adults learned the places of four objects in a square room. They then put each
      back from each wall, in that room and in one that was compressed or stretched.
    observer: people
    shapes:  # * a virtual unit is taken as a foot
      familiar: {size: [34.93, 34.93]}
      compress: {size: [17.465, 34.93]}
      stretch: {size: [52.395, 34.93]}
    familiar: familiar
    design:
      <<: &keinath2021
        sheet: [familiar, compress, stretch]  # arrays of structs, with one a trial
        origin: centre
      source: keinath2021/Exp1/S{participant}/preloaded.mat
      columns:  # 16 of the engine's units make a virtual one
        room: sheet_name
        object: item
        start_x: path_first_1 * 0.3048 / 16
        start_y: path_first_2 * 0.3048 / 16
        start_heading: path_first_3
        response_x: replacelocation_1 * 0.3048 / 16
        response_y: replacelocation_2 * 0.3048 / 16
      targets:  # * the median responses in the familiar room, as the true places are not given
        {Cake: [-7.0, -6.1], Lamp: [4.6, 7.3], OilDrum: [3.7, -6.1], Radiator: [-3.4, 5.5]}
    fit: {gain: [0.002, 0.1]}  # these trials leave the field of view and the steps' noise open

  keinath2021_exp3:
    title: Keinath et al. (2021), Experiment 3
    description: >-
      Walking in virtual reality, adults learned the places of four objects in a square room. They
      then put each back from each wall, in that room and in one that was compressed or stretched.
    observer: *people
    shapes:  # * the side; the width changed by 0.4
      familiar: {size: [2.4, 2.4]}
      compress: {size: [2.0, 2.4]}
      stretch: {size: [2.8, 2.4]}
    familiar: familiar
    design:
      <<: *keinath2021
      source: keinath2021/Exp3/S{participant}/preloaded.mat
      columns:
        {room: sheet_name, object: item, start_x: path_first_1, start_y: path_first_2,
         start_heading: path_first_3, response_x: replacelocation_1, response_y: replacelocation_2}
      targets:
        {Capsule: [-0.35, 0.45], Cube: [0.2, 0.35], Cylinder: [0.15, -0.35], Sphere: [-0.4, -0.3]}

  sargolini2006:
    title: The observer on a real rat's path (Sargolini et al., 2006)
    observer: rats
    shapes: {box: {size: [1, 1]}}
    track: {source: sargolini2006, columns: {x: pos_1, y: pos_2}}

plans:
  next_homing_study:
    title: Planning a homing study
    question: pull  # or combined, or difference
    unit: m
    participants: {from: 10, to: 50, step: 10}
    trials: [10, 20, 40]  # in each condition
    conflict: [0.4, 0.55]  # how far cue A moves, in the unit of the SDs
    sd_cue_a: 0.4  # or take the SDs from a dataset, with `pilot: my_lab`
    sd_cue_b: 0.6
    r: 0.4  # the effect to detect
    power: 0.8
