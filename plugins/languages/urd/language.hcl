code        = "urd"
lenders     = ["ara", "eng", "fas"]
description = "Urdu. Vowel marks are read where they are written. Elsewhere the likeliest reading has ə where a syllable needs a vowel, and others leave it open, as V."
