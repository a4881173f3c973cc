code        = "syc"
lenders     = ["ell"]
description = "Classical Syriac. Vowel points are read where they are written, and elsewhere a short vowel is left open, as V."
