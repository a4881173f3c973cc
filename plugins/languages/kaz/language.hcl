code        = "kaz"
lenders     = ["ara", "fas", "rus"]
description = "Kazakh in its Cyrillic script. Russian loans are read as they are spelt."
