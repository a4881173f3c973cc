# Public data, pinned by content. With --mirror, files are found in a local folder.

# FrequencyWords, by Hermit Dave, from OpenSubtitles (CC BY-SA 4.0).
data "frequency" {
  for_each = {
    ara = {
      url    = "https://raw.githubusercontent.com/hermitdave/FrequencyWords/525f9b560de45753a5ea01069454e72e9aa541c6/content/2018/ar/ar_50k.txt"
      sha256 = "bbe98b4b92902b392bdefa2e555a108fdb42a5dd79d261674be5ab666229e19f"
    }
    cmn = {
      url    = "https://raw.githubusercontent.com/hermitdave/FrequencyWords/525f9b560de45753a5ea01069454e72e9aa541c6/content/2018/zh_cn/zh_cn_50k.txt"
      sha256 = "25599e00347b893e55c3058a748819b3fe19403291cd12f7c03af128e7f3fe45"
    }
    fas = {
      url    = "https://raw.githubusercontent.com/hermitdave/FrequencyWords/525f9b560de45753a5ea01069454e72e9aa541c6/content/2018/fa/fa_50k.txt"
      sha256 = "96ea178f77022cdb2d358feb75a4fc474754daa224a4beba296ad777a514bdf7"
    }
    rus = {
      url    = "https://raw.githubusercontent.com/hermitdave/FrequencyWords/525f9b560de45753a5ea01069454e72e9aa541c6/content/2018/ru/ru_50k.txt"
      sha256 = "6095f507cc167488ec66ada5a85ac50433503a08ad24a07c6eabdf54352c4e7f"
    }
  }
  url    = each.value.url
  sha256 = each.value.sha256
}

# CC-CEDICT, by MDBG (CC BY-SA 4.0), and Wiktionary (CC BY-SA).
data "dictionary" {
  for_each = {
    ara = {
      url    = "https://raw.githubusercontent.com/martino-vic/wiktionary_cldf/0b25d7372ec019633fec378a796c5f03e5826b1d/raw2/arabic.csv"
      sha256 = "171f8ae657f1386bb8faa5c71f625bbf7fdbf06199a6dea7aaa0a797400190ed"
    }
    cmn = {
      url    = "https://raw.githubusercontent.com/hgoes/hanyu/e5c9d58af3aa32aaeb73df5defe25856ec6347b9/cedict_1_0_ts_utf-8_mdbg.txt.gz"
      sha256 = "9c8922334367487f8e078e513c0f713a6b9a819ee181e789c5ce96d3fb42a130"
    }
    fas = {
      url    = "https://raw.githubusercontent.com/martino-vic/wiktionary_cldf/0b25d7372ec019633fec378a796c5f03e5826b1d/raw1/persian.csv"
      sha256 = "82f4ea660fd96d3127f95b062a3eb0a9c52738bfab24123f87224eda11437327"
    }
    rus = {
      url    = "https://raw.githubusercontent.com/martino-vic/wiktionary_cldf/0b25d7372ec019633fec378a796c5f03e5826b1d/raw1/russian.csv"
      sha256 = "e53ec0fecef159e5cb3e21ceef6b60de3d8cf7568505972c482e5beca74f2b32"
    }
  }
  url    = each.value.url
  sha256 = each.value.sha256
}

# NTREX-128, by Microsoft: 1,997 sentences of news (CC BY-SA 4.0).
data "news" {
  for_each = {
    uig = {
      url    = "https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.uig.txt"
      sha256 = "99a5dc58c0ca0c79f03598f037848d3619d4e698f6eef4faf5c865519813604f"
    }
    ara = {
      url    = "https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.arb.txt"
      sha256 = "d271c8645933421f760eba8ed8cc1ceaaa052f917d9c2839b8abb27e0ded71e6"
    }
    cmn = {
      url    = "https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.zho-CN.txt"
      sha256 = "8bcd6f0868d33f26c8da12f55a82f66088a7b60a5f7b0b1a99dcec51daa8054a"
    }
    eng = {
      url    = "https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-src.eng.txt"
      sha256 = "389e8f5796c66db4f646dfad33e1ec622d74767af5ef112b42a1f2cd814df3cc"
    }
    fas = {
      url    = "https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.fas.txt"
      sha256 = "17bca2217c74accf95fbdc47b7743402a05abc0d892ae6053477c7aec4a767c1"
    }
    rus = {
      url    = "https://raw.githubusercontent.com/MicrosoftTranslator/NTREX/8561f6a622db9edad1217683e5c83daefd8bb2bf/NTREX-128/newstest2019-ref.rus.txt"
      sha256 = "a7e3601298b0368659a5c006c52809cf6792e02eb94bde9b9693333278d85732"
    }
  }
  url    = each.value.url
  sha256 = each.value.sha256
}

# The Uyghur Dependency Treebank, from Universal Dependencies (CC BY-SA 4.0).
data "treebank" {
  url    = "https://raw.githubusercontent.com/UniversalDependencies/UD_Uyghur-UDT/24eb080e4832169315ffb5411beb6cbc8f0372c4/ug_udt-ud-train.conllu"
  sha256 = "8b41b86261138009342b6c4b5f6a51fa45746079712e37a74afeab841600d285"
}
