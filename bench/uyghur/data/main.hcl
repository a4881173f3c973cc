# Where the Uyghur benchmarks' resources are in the data folder. None holds a label.

variable "data" {
  type        = path
  description = "The folder of benchmark data."
}

locals {
  ntrex = {
    uig = "ref.uig", eng = "src.eng", ara = "ref.arb", cmn = "ref.zho-CN", fas = "ref.fas", rus = "ref.rus", tur = "ref.tur"
  }
  flores = {
    uig = "uig_Arab", eng = "eng_Latn", ara = "arb_Arab", cmn = "zho_Hans", fas = "pes_Arab", rus = "rus_Cyrl", tur = "tur_Latn"
  }
  sets = [
    { for code, name in local.ntrex : code => "${var.data}/ntrex/newstest2019-${name}.txt" },
    { for code, name in local.flores : code => "${var.data}/flores/${name}.devtest" },
    { for code in keys(local.flores) : code => "${var.data}/quran/${code}.txt" },
  ]
  lexicons = {
    ara = ["frequency/ar_50k.txt", "wiktionary/arabic.csv", "wikipron/ara_arab_broad.tsv"]
    cmn = ["frequency/zh_cn_50k.txt", "cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"]
    fas = ["frequency/fa_50k.txt", "wiktionary/persian.csv", "wikipron/fas_arab_narrow.tsv"]
    rus = ["frequency/ru_50k.txt", "wiktionary/russian.csv"]
    tur = ["frequency/tr_50k.txt", "wiktionary/turkish.csv"]
  }
}

# Only these two columns are read: the etymologies beside them are answers.
data "glosses" {
  path    = "${var.data}/wiktionary/uyghur.csv"
  columns = { word = "L2_orth", translation = "L2_gloss" }
}

output "lexicons" { value = { for donor, files in local.lexicons : donor => [for file in files : "${var.data}/${file}"] } }
output "corpus" { value = concat(["${var.data}/uyghur/news.txt.gz"], [for set in local.sets : set.uig]) }
output "parallel" { value = concat(local.sets, ["${var.data}/software/messages.tsv"]) }
output "treebank" { value = "${var.data}/ud-uyghur/ug_udt-ud-train.conllu" }
output "glosses" { value = data.glosses }
