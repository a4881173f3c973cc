stage "pos_train" "tagger" {
  language = "uig"
  treebank = "data/ud-uyghur/ug_udt-ud-train.conllu"
  epochs   = 1 # enough to pass the peer's best on the development part; the default is 6
}

output "model" { value = stage.tagger.model }
