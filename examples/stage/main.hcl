# A stage from a plugin in Go: it finds the Turkish words that break vowel
# harmony, as loans often do. docs/plugins.md explains it. In this folder:
#
#   go build -o harmony
#   etymon run

plugin "harmony" {
  path    = "./harmony"
  timeout = "1m"
}

stage "vocabulary" "text" {
  language = "tur"
  corpus   = "text.txt"
}

stage "harmony" "words" {
  language = "tur"
  words    = stage.text.words
}

output "evidence" { value = stage.words.evidence }
output "suspects" { value = stage.words.suspects }
