code        = "mlt"
family      = "Semitic"
relatives   = ["ara", "ary", "aeb"]
lenders     = ["eng", "ita"]
description = "Maltese, in which għ and h mostly lengthen a vowel."
