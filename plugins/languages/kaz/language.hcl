code        = "kaz"
family      = "Turkic"
relatives   = ["kir", "kaa", "nog", "tat", "uzb", "uig"]
lenders     = ["ara", "fas", "rus"]
description = "Kazakh in its Cyrillic script. Russian loans are read as they are spelt."
