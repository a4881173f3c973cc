code        = "nep"
lenders     = ["ara", "eng", "fas", "san"]
description = "Nepali. Vowels have no length, and the inherent vowel is dropped at the end of a word and before a postposition."
