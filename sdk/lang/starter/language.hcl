code = "CODE"
name = "NAME"

# The files beside this one describe a small made-up language, to show the
# notation. Put your own letters in letters.tsv, then words whose sounds you
# know in examples.tsv; `etymon check` runs them. The other files are optional.
# `etymon lang CODE WORD --trace` shows each rule at work.
description = ""

# Words that a language shares with its own family may be inherited, not borrowed.
# family = "Turkic"

# The script is that of the letters. To read others too, list them after it and
# add a file such as cyrillic.rules that respells a word in the first.
# scripts = ["Latin", "Cyrillic"]
