code    = "mis"
scripts = ["Common"]
