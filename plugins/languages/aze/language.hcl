code        = "aze"
family      = "Turkic"
relatives   = ["kaz", "kir", "tat", "tuk", "tur", "uig", "uzb"]
lenders     = ["ara", "fas", "rus"]
scripts     = ["Latin", "Cyrillic"]
dotless_i   = true
description = "North Azerbaijani in Latin and Cyrillic script."
