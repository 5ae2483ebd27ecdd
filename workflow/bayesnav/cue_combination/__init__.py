"""Homing with two cues: McNamara & Chen (2022), doi:10.3758/s13423-021-01988-9."""
