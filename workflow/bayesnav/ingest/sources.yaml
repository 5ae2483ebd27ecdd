# Public data, pinned by commit and SHA-256. The files stay with their authors.

chen2017:
  url: https://github.com/green951/cue_combination_2017CBpaper_rawdata/archive/77a1e44dde451fbcc3656743a8b5015e4327fbc9.tar.gz
  citation: >-
    Chen, X., McNamara, T. P., Kelly, J. W., & Wolbers, T. (2017). Cue combination in human
    spatial navigation. Cognitive Psychology, 95, 105–144.
  # The archive's own file names identify participants, so its members are picked by hash.
  files:
    exp1a/s01.dat: f5e638107000f4636c7766c42e13b67e4df1097c4ba0cb6fd7750342766069e2
    exp1a/s02.dat: 6465994937ca9fa9d2d2e8153c9dc36e9176e78c24cf8f589a1cb676801f7656
    exp1a/s03.dat: 909dde2dba0cd640a95f65ba774ef72947801fcab33307d41fa798e1b5a2e13c
    exp1a/s06.dat: a084c1d45f498e2a3866d760de7ae23be97a4681d0e7cd0395bd5620c688c28e
    exp1a/s07.dat: 1a8ffa4d30aaeb16c3f227035e4fea0d8118fa3c615866044cce8e76ede43b6c
    exp1a/s08.dat: b3ca023b99a1bf5ba1fe37c17354f082bc7be579c8721a795dc58f9795fa3060
    exp1a/s09.dat: 87e9993e3dc9cae8aaafa18d52e65a5ec40bef04a3fe0c31b7006f639e59b5d4
    exp1a/s10.dat: ec392c102306b48fa2ea093d09f7f1d36b8945f9cc5b6064016243768aa05c61
    exp1a/s13.dat: b9903d6a94f239c2add2118b392d753161260a524bd8b53e1cd5472cbd817757
    exp1a/s14.dat: dc31d07069e936e9f0ff8f86388e5e057c05754e49979e5ad04c6b05f90dd473
    exp1a/s16.dat: c6da553481c2c50eb4ea6688678d83b8e37a38f797691b97410b908bf09027ef
    exp1a/s17.dat: abac94bcc3e71f5b5d855248b3eaa764184085ac305255c5f21392ce47d1190e
    exp1a/s18.dat: 589d3f121aed64b2ca87e153a1890cee9ffdd421d2842232363791631774ab3e
    exp1a/s19.dat: 07ed37bf9ff72cb6e80e5713de288b555187c78e4bc7deedfe135f6fb30f799e
    exp1a/s20.dat: 73b2b7eb721fd4014f87e8f29125eb3548e5c5d5827c3a9cd2640424c073a8c8
    exp1a/s21.dat: 3d8589b9ba3742aa2d41af84554d197656a4927760f3b0661c17575296ea03b3
    exp1a/s22.dat: 691afe8f97e5a0d09073cf0e6b822b880d0d31f27232b65b9e59daf6358bcaf3
    exp1a/s23.dat: 60e47f68201f1d84c4b1656ed36e5901dac2acf28ebca7efc48b5b3fbf9d97b6
    exp1b/s02.dat: 9c35e06ac866bdf38bac241422f16c1f4c8208d7f6ee07e63453450911949621
    exp1b/s03.dat: d27f72aa413e003a0c3262d7a6c88e282bfa30d7d7acb53946bccf3a116a68d4
    exp1b/s04.dat: 2a4aa6f43b201b90a842424aacf46a3298d6cb8280b3b2ad8fd49a7378acad2c
    exp1b/s05.dat: 27fd58bfb94efc272aab8327256f0b84dea4ae8996a8e30d641f08f09eb6d604
    exp1b/s06.dat: 5c87b70273e53d936a37881d8b356c147b57e1a0b0e3e29806470be30be54c76
    exp1b/s07.dat: c490fa267c1ba32af5e742d7f062c66bfa36a62e3ac89b5905008b34851241d4
    exp1b/s09.dat: 1913b10e29d2239e08759ddff1ec821d26a1214cca9372e4d1148426f11d3fc4
    exp1b/s10.dat: 603de2bf72ac5713aae7a176e06f0524516c70c75e8b2d129255c45c121c08ef
    exp1b/s11.dat: 57fdf007fff618684013bd14d381cd1f56533175714b6caecc3640f83d8cec38
    exp1b/s12.dat: c5eaa9b41b0f18dac42004aa1d4f290a10632ef651688f281eb0143dde38ca6f
    exp1b/s13.dat: d83308ada3956045091894e8f991835cc2422934326fcb43a6ed7f637b8c253b
    exp1b/s14.dat: 59213d6cb676a70119b6f80a8c9d6b7fa467483bb36e7a97fb7d0b43c97c9f9b
    exp1b/s15.dat: 79af09f781dd4107260a22cd0423c1d20ad73790076317b793863d4cf704b88d
    exp1b/s16.dat: ea247fa6f221fc94231e439abce4c143b11eab773a042f5e0115d45f1fa43789
    exp1b/s17.dat: a368a5028b02efcc057ee5c8ea0f297f83fd1339d5e1ed8a848b5586c64df842
    exp1b/s19.dat: 66bfe82d45b5db94dc8d246bc8207067c13cbb7e8cf03312d92253c30d37a94c
    exp1b/s21.dat: 92ea9a87e16b89cd7ca61e0b52e7c3362d38a99f3577eccaee2d67de06cc75e7
    exp1b/s22.dat: 921994b0c132fff23d654ecf2503a181f2dfc2ed4369a8d5aa014e588a243f51
    exp2/stable_s01.dat: d0fdb485184a7a776488501d3fc6488471942e28a09544a02705fef5dc9a8322
    exp2/stable_s02.dat: fa0410f6ad8aac6e057238f13dbba96c477ea5c1e57d3009cfa591038cd3954f
    exp2/stable_s03.dat: 496dc66918bd6af88e8fce8054d24ed085559c6699eed6d88bb8611a6e56f57f
    exp2/stable_s04.dat: 35acb1a5dd5ef5cc03af6c027239118965eda928e4a148631a8a6938622dedec
    exp2/stable_s05.dat: 2bafbf5953f39d7438016629652c9d8d6fdbecefbfd018fbd74524a4cbfbad5b
    exp2/stable_s06.dat: 7eafa330e4b75f9975fe64b606dc16d8ab310adf7e2b5a078b8d297f1fdc2ece
    exp2/stable_s07.dat: 47a57a100b5a1e96a8a96148584d3341133de956cdd2ab577fc8adc927d17e20
    exp2/stable_s08.dat: 45f25a1221ecb28f842d32222a3f814be29d3d1e794347af218bb1817ce0f14a
    exp2/stable_s09.dat: 462b4dc293c23b93e3e43be3ce4775d56762ed47ee0743d2858a006241efb034
    exp2/stable_s10.dat: 876ec3cf3be0be57c931f25b49c6763d55ad57f3ec8c607a92c06690bd908d75
    exp2/stable_s11.dat: e4c7025affad24136e7204f379c9271ace9dd05ce0d0e20489974f783ae1364f
    exp2/stable_s23.dat: 6730dbf46a9f0c29b45093f88dae673d075cbd7ceaadc2e6a1647590391ea1c5
    exp2/stable_s24.dat: f90147547f7b832169bd9399df744b4dd0fef34177c8c581c6eb072170addaf2
    exp2/stable_s25.dat: 0fdab6cd9250185f69a44a95a82fb6b29b78a86a409fa0e4b4db5794fa241849
    exp2/stable_s26.dat: 571f42d007df819898c5613f39ead3d634d95ae5473beeaf231d86ae3ecfe525
    exp2/stable_s27.dat: 8deddb27ec90985534ae2e40e48271ee08e4ed9093cdd5da67bf2bf199a44fd5
    exp2/stable_s28.dat: 3e37c4e67398d7be56a5f2dde29a2d1c47aedb6fda59fde5877e99d5e5ee9cb0
    exp2/stable_s29.dat: ad094351899b1c8cffb2e2ff247abef7b090bf1ab129662d4d94d178810e6c52
    exp2/stable_s30.dat: e9d25b92d2640a3b394c8427ac5d8278a30e3d9d275fc2e29889bd1855052b98
    exp2/stable_s31.dat: 5413f353321d3f844989375f25cf343c4f24823111df42b71af30731739721ad
    exp2/unstable_s04.dat: 2fff0c039cc7d93441e7f91c12b3ac09b9b0bbe1da945b3713bc385193431afc
    exp2/unstable_s05.dat: 6c273644d4929d4661d8bcd8aed85a5942b5e2a41a328bb6e6c5504303977b20
    exp2/unstable_s06.dat: a57f6a3296c3cee8ce4caec9622277dfb187cf85f0c5c5787af13962e9831e7b
    exp2/unstable_s07.dat: f1cc44c8eb88d66c5de2a276a733f9e13cb513a628392bf5f9acd950601c88b3
    exp2/unstable_s08.dat: 02ad421321fcd42a0ff96a73ea17025d76d0e42d6f5ea2c63318a71539222031
    exp2/unstable_s09.dat: 056ea47c22a9c84f20ab3a075c78ca23b83356cf1f6e263442b76106c39446dd
    exp2/unstable_s10.dat: 2107883a71d869dce92bd3ae1f4bc0f12a503e5f1326fb174b67062c36442ed3
    exp2/unstable_s11.dat: c0b10515fa7a158e02ced3d1c7d96ec5df7fde7061448e2a4d32d2c53cabd493
    exp2/unstable_s12.dat: 13a701410d5ac6ccaa928db2fc700441a48d43bd4b86126eccc497c3303c9e05
    exp2/unstable_s13.dat: 08de5468efea946344337c1c9ef4429e47a392e72cf009f4264b58c17eb8bbbb
    exp2/unstable_s26.dat: 68cfe565d96eddb96a66cd8defc6f268aae63f9aa12af8d14ec23772376d780a
    exp2/unstable_s27.dat: 5cb6d82456f30d9491ac88ec4426af4f2f8d61f91b84cd0690790bcefbbbde83
    exp2/unstable_s28.dat: 7e77f3336681c3b16417113af19b7b1455739c8ca91480e0e5949a1f9fa3d24d
    exp2/unstable_s29.dat: 6cc2939b958324fb084bafcf9e84f53ae658863132c96bda88d6d83c5df68594
    exp2/unstable_s30.dat: 377205bf672472d2cacd1cf7fd616289e5278148bf8f95d1b42b3ff0cbc39b3b
    exp2/unstable_s31.dat: 8f99abee14f25a29fee23c606edb57c2555e9dcf3174066e2860449b59d7a0ef
    exp2/unstable_s32.dat: 42d3953328f0a8b044c52583ae41ce4cd284422f51f4d0915a4045f7e16c079e
    exp2/unstable_s33.dat: 4b0b41f28d51a54e78ffc4307f4cc2c66e1b0ede0541fd4ad580a248ab1e40d0
    exp2/unstable_s34.dat: c8304a3d6acc8722b2b63793b17aad2c7767778f1c26d95e65e413bbc978aba7
    exp2/unstable_s35.dat: 86dc2abbee187f2c18fd20c4ec2b2b8b1e16b621e292fe7387c6a2004889d20b
    exp4/s01.dat: 7b4b34eb6991173fcff7d34a15c48957573565f52505ce6df7ee8901b336f2a0
    exp4/s02.dat: bab58ef6eab31c4dd604b405c4c69469fc145af546bf67af2a6c301842c48a97
    exp4/s03.dat: 35ab08a70f6255175d2bab6ad3c4ce0b40edf858729507cca6dc0a9bebd78415
    exp4/s04.dat: 6311dd5dc2cb8c768e4950f994c26f812536c8944eb95fbff57e3be496ddde9c
    exp4/s05.dat: 9f84ea4f0d6eba1db946b7b82d4f52ac8843669901d3786195ff680a770efa1e
    exp4/s06.dat: 144dbd4d807121a1708cded5f01c66f2ae51c2cc74c5b831673ad8a1adecadca
    exp4/s07.dat: 988287642f1ae25a91e6eef7e7ab1d9c9d9ec26ffb7156c92a5782750a60fe22
    exp4/s08.dat: 7722d4982b56ef92bd74d3c500216659faf5957592ddeaf84614ae8231c2f78e
    exp4/s09.dat: dec597f8bcffba98128a64c8c6296c53a3d5f2093842ecdd19d52521fdd86cad
    exp4/s10.dat: 997b210c7ca7b7bde3eb334cadd9b20611a63bdd5d140e81e2ed30f5f7ad9827
    exp4/s11.dat: ae4b95fca7f3382be9bca4549d8e1f7b2dc821d6471f73c2669bcf158b7e4812
    exp4/s12.dat: 6e72f8a3c2b1bcb1c108c74fc1450eab0303c96cd8f89b357909c2cde2264c9a
    exp4/s13.dat: 981cdbf272e39cdd3f9039026447f32b43b6e434784eff7828414cc97e157c40
    exp4/s14.dat: 1ffa056c28fc51d763d04b55a56f8822166f9a9e30eec8f5b09d0c0e3c0facc5
    exp4/s15.dat: a98ff7a0af70760ef8026112e745dd6ad385ce0264ad342cdb732b4a0c9aa95a
    exp4/s16.dat: 6459efd2601a4e6766165118687a3792050de78f7d677a9a07a9916a739ef55e
    exp4/s17.dat: 5a7012c2ae5aae12b6ffb2fa1bf67048af9727082cb07e8f8e478af86884d2d3
    exp4/s18.dat: edc4e010cb82b546f9496d27a58220f2d7051a9c5c12142b66a7328900bdda38
    exp4/s19.dat: 903039aef04ec040a87e03e5fccb84e9fa194bdc0bd0880879e996b1cd7309a5
    exp4/s20.dat: 3213844362ba2e2b9220ca3cc30cd60d144596af33be43f1f7b361d11f0428fe
    exp4/s21.dat: b3c92f6ee9fca06fae8d8524e34767919ee9bf7f9d8e6d8741cdcaa6dc5cb4f6
    exp4/s22.dat: 2a0b7c311d3d46e502b8891b53db669ebcee59a2c697ffc6dc71fa7241165a1c
    exp4/s23.dat: 55958a270f85e1604b7aa4f9736dbc55d79a65b974ace1adea9e705e526f86aa
    exp4/s24.dat: a62d902fba25bc5c1d3c6e00f4500221e1dbc9203df9753b7b2237aa846a2300

glasauer2021:
  url: https://raw.githubusercontent.com/msenselab/vierordt/d2c286979bddeadb8a345bfbacc78c130c7ac898/rep_randwalk.mat
  citation: Glasauer & Shi (2021). PsyCh Journal, 10(5), 732–741.
  files:
    rep_randwalk.mat: db2ca769446aa176b77346e1929ee2d43badef8a61f41468dfc5471a0093e680

harootonian2020:
  url: https://raw.githubusercontent.com/sharootonian/PA-TCT/2aff62698b6c61345210c372eb1ba325a2bbb3f4/Data/Processed/Exp1Data.csv
  citation: >-
    Harootonian, Wilson, Hejtmánek, Ziskin & Ekstrom (2020). PLOS Computational Biology, 16(5),
    e1007489.
  files:
    Exp1Data.csv: 439eddc96ddd0bfe1acaab2f6d01cb9c6aac5aee1869bc17f558d4633057ca8a

harootonian2022:
  url: https://raw.githubusercontent.com/sharootonian/CombinationAndCompetitionHeadingDirection/71a5966ec5f85123831d1bf0ef6211e64994fa58/data/data.csv
  citation: >-
    Harootonian, Ekstrom & Wilson (2022). PLOS Computational Biology, 18(2), e1009222.
  files:
    data.csv: 16ea8ebabf60269360d3f43777e3e0eb1f2b45ea71020cb4b1dd70b7eefa8275

dewinkel2017:
  url: https://raw.githubusercontent.com/lacerbi/visvest-causinf/8768857953800747c44b820c9d5f8e561f0f200a/supplement/deWinkel2017data.mat
  citation: de Winkel, Katliar & Bülthoff (2017). PLoS ONE, 12(1), e0169676.
  files:
    deWinkel2017data.mat: bdd518fe562ff614987d8d802286d5bfe46cd1e3bac580f07821706b6c21cf90

liu2026:
  url: https://raw.githubusercontent.com/LSZ2001/Audiovisual-causal-inference/b065a1984a7a2bbc9b6df5e06c9caddc927961ea/data/alldata.mat
  citation: Liu, Holland, Ma & Acerbi (2026). PLOS Computational Biology, 22(5), e1014251.
  files:
    alldata.mat: 5abea6af11ca75cdf3c6612b59d58a5c5e515479c7cbdd919c0c78f21986d87e

sargolini2006:
  url: https://raw.githubusercontent.com/RatInABox-Lab/RatInABox/191df1fbccae8f5e570d84956a50173f713ca8a0/ratinabox/data/sargolini.npz
  citation: Sargolini et al. (2006). Science, 312, 758–762; as republished in RatInABox.
  files:
    sargolini.npz: 6911a18f3c3216cf0e1cc5d9b41495640cf75b66bfe481fe6db7c4c5d4bbb1b2
