code        = "kaz"
family      = "Turkic"
description = "Kazakh in its Cyrillic script."
