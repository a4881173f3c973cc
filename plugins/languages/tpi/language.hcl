code        = "tpi"
family      = "Melanesian Pidgin"
relatives   = ["bis", "pis"]
description = "Tok Pisin."
