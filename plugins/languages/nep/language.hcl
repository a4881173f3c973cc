code        = "nep"
family      = "Indo-Aryan"
relatives   = ["hin", "dty"]
lenders     = ["ara", "eng", "fas"]
description = "Nepali. Vowels have no length, and the inherent vowel is dropped at the end of a word and before a postposition."
