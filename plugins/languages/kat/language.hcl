code        = "kat"
family      = "Kartvelian"
relatives   = ["xmf", "lzz", "sva"]
description = "Georgian, whose letters each have one sound."
