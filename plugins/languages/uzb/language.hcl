code        = "uzb"
family      = "Turkic"
relatives   = ["aze", "kaz", "kir", "tat", "tuk", "tur", "uig"]
lenders     = ["ara", "fas", "rus"]
scripts     = ["Latin", "Cyrillic"]
description = "Uzbek in Latin and Cyrillic script."
