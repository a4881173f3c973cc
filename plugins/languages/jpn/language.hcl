code        = "jpn"
lenders     = ["cmn", "eng"]
scripts     = ["Hiragana"]
unspaced    = true
description = "Japanese in hiragana and katakana, without pitch accent. A word with kanji has only the pronunciation that a lexicon gives it."
