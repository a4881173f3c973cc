code        = "tpi"
family      = "Melanesian Pidgin"
relatives   = ["bis", "pis"]
lenders     = ["eng"]
description = "Tok Pisin."
