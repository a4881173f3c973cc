code              = "khm"
lenders           = ["fra", "pli", "san"]
unspaced          = true
roman_from_sounds = true
description       = "Khmer. Each vowel is read by the series of its consonant. Indic words have unwritten vowels that the rules may miss."
