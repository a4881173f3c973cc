code        = "mlt"
lenders     = ["eng", "ita"]
description = "Maltese, in which għ and h mostly lengthen a vowel."
