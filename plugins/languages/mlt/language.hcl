code        = "mlt"
family      = "Semitic"
relatives   = ["ara", "ary", "aeb"]
description = "Maltese, in which għ and h mostly lengthen a vowel."
