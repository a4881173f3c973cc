code        = "uig"
lenders     = ["ara", "cmn", "fas", "rus"]
scripts     = ["Arabic", "Latin", "Cyrillic"]
description = "Standard Uyghur in its Arabic, Latin (ULY) and Cyrillic scripts. The stemmer strips chains of inflections and undoes vowel raising."
