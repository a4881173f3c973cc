code              = "tha"
lenders           = ["eng", "pli", "san"]
unspaced          = true
roman_from_sounds = true
description       = "Thai, without tones. Syllables and unwritten vowels are found by rule, which misses some linking vowels of Indic words."
