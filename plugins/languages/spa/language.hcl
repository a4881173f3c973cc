code        = "spa"
family      = "Romance"
relatives   = ["cat", "fra", "glg", "ita", "lat", "por", "ron"]
description = "Spanish, read by phonemes. Where America and Castile differ, the American sound comes first."
