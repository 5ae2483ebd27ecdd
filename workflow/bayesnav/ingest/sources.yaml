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
