code        = "cmn"
scripts     = ["Han"]
unspaced    = true
description = "Mandarin in simplified or traditional characters, or in pinyin with tones. A character with several readings gives several pronunciations; tones are left out. Running text is segmented by the lexicon."
