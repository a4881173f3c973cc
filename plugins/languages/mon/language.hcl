code        = "mon"
lenders     = ["bod", "cmn", "rus"]
description = "Khalkha Mongolian in its Cyrillic script. Short vowels after the first syllable are reduced or lost."
