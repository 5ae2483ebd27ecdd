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
  select: Exp1Data.csv  # unless the config names the other
  url: https://raw.githubusercontent.com/sharootonian/PA-TCT/2aff62698b6c61345210c372eb1ba325a2bbb3f4/Data/Processed/{file}
  citation: >-
    Harootonian, Wilson, Hejtmánek, Ziskin & Ekstrom (2020). PLOS Computational Biology, 16(5),
    e1007489.
  files:
    Exp1Data.csv: 439eddc96ddd0bfe1acaab2f6d01cb9c6aac5aee1869bc17f558d4633057ca8a
    Exp2Data.csv: d1668dc76b7692b2b5acfdcf35596aecf8a8bb583bd6344164fde6a55102810d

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

keinath2021:
  url: https://raw.githubusercontent.com/akeinath/HumanMemory_EnvironmentalDeformations/6e9691525a26a63a77abdd61f0cb66ada3bdabdd/Data/{file}
  citation: Keinath, Rechnitz, Balasubramanian & Epstein (2021). Hippocampus, 31(1), 89–101.
  files:
    Exp1/S1/preloaded.mat: e84d36b8db94cf81511a87f447d8c47e550c8d0c3ecee72fa95b54abf929236b
    Exp1/S10/preloaded.mat: 9aa807943cc6ac905107e032695404649e1bd2487ba27a460b53594c4a2ad570
    Exp1/S11/preloaded.mat: f0a7de8570bfc776fb3e651084bb6e4eb023583c3c48359bfc9e7b67c55f62f9
    Exp1/S12/preloaded.mat: f2e95f34d7638102a93942e2024a8dfbb6957d2ab361880c5090f478a393fc5e
    Exp1/S13/preloaded.mat: ae39c74ba28da3c6d0501d1e8f6c19fe16aee027690d191b6c0e9211128cd34f
    Exp1/S136/preloaded.mat: 8e1a36fe985d44bd1dff8913c2e2f6c45ad78acffae790a3805c1701bdcbee19
    Exp1/S14/preloaded.mat: a1435ec5ab7530e06137f1716c1ac7ac53cc48472933a13d241b2d78ef7c6e90
    Exp1/S15/preloaded.mat: 1a5a4df90cd1ad6b8f9bac4ca6885d11398fafdf915b33a344c9b1878809609e
    Exp1/S16/preloaded.mat: 2952dc2ef2d955b0a68d8618e78f29235ac1aac088840a9907a6f02b1addddde
    Exp1/S17/preloaded.mat: a9b971d49d9a7bd080830f0c9590f0339d23c91ef37ae92833ad9457765c8435
    Exp1/S18/preloaded.mat: d53c1835ad2edc39d4a1ec9cd54e4fb0b64898e333b79dc783412916f38f0851
    Exp1/S19/preloaded.mat: 38e4e7a2eead5ec6f94d5127b0922adcd4cb20d7010b5d565211213e23c9b3d3
    Exp1/S2/preloaded.mat: 5352df67b0a5c6642c3e80c9b1c9ea2f722eca25532d8be5d5b52df4ed812a4e
    Exp1/S20/preloaded.mat: 2b14f52621916b482477c71189f51bad1510e4a55c4753abcaecb37c37f0b301
    Exp1/S21/preloaded.mat: f4f74aac84267d882d8e09697ed6e7a74dd6337f21861e4bf2fcc81d646c8af9
    Exp1/S22/preloaded.mat: b56e16ac055771e39017ffe3cc3231bc16fa13fe8f83f35cbf35376ea0b22400
    Exp1/S23/preloaded.mat: 644b9e16eeaaa6346a2558121d7611797e3c65c379cc10cd412ffac515f95bc9
    Exp1/S24/preloaded.mat: 9f9c5307f39ddc280e5d23743f3d26a307538e8bcaad9333d20edacdd3301aa0
    Exp1/S25/preloaded.mat: 90e3c3568e684b84bc73208b6fc894af45940c02ede6cf8f6623f4b23cd52bb2
    Exp1/S26/preloaded.mat: 69a6320a4060d1d2503460765ce06761d505b44930beeccfaf4331f289713184
    Exp1/S28/preloaded.mat: e18c5fbc528084da89f202784496afd3d1338d24860ab9655c2eccc6c32769f3
    Exp1/S29/preloaded.mat: 3cb2f9a4baa91e0ee0ea787242bc1a7140b0be3796061abbfa1fe3410b0206d4
    Exp1/S3/preloaded.mat: 743ce15e96b7a334539d01e6f69f4db683b3b9d27dc8b9aac8819e52981532da
    Exp1/S30/preloaded.mat: 32d18a0434a137a90931d619fce0bfff602fd3521fb7425755e5227005d5e3d0
    Exp1/S31/preloaded.mat: 4faf4aeefbe763183bb58b2de1f380bbf0579a4864181ff88a35da24bdce1250
    Exp1/S32/preloaded.mat: 0a1649c7bc68dc76741a9939dfca6a16ad5cfa516ac047bcef829356cd7e2e33
    Exp1/S33/preloaded.mat: 52fe2bbe7b6f9cd913d75e937d0d56a9502865c5d742eac32ba9bb2b1cde78c0
    Exp1/S34/preloaded.mat: 827db6525a86a9db665e96681c0e1c8ea61157786dbdf9eb4c2b461244822b2d
    Exp1/S35/preloaded.mat: 35b9ea969b32ce8c8bdac6319beb40e338d4b69962183625afb2ed04dc7d0f70
    Exp1/S36/preloaded.mat: b0df66616f023735c56107995a3ff09d34c083799b05d717c04eb1764611a353
    Exp1/S38/preloaded.mat: e43a119b08681969f3438c9c7d87208e61f7b6b7c6fb06cade99f7c0c5ffcb64
    Exp1/S39/preloaded.mat: 0461bf0e4591d6c1165fe612e075d2c551060251f6318623f2632d2593507825
    Exp1/S41/preloaded.mat: 89e1972eb5a0e115c2162f0a05290b986faa807c30b1b2f9d3b21f66fc85eec5
    Exp1/S43/preloaded.mat: f4ac66954c749d5a7d7839be05d52ad336f847076a3c74965c8b9429dd5960b9
    Exp1/S44/preloaded.mat: 92afeec38f4df9282d21fb6067ec5a330a6cdbe4feda24cf220d38a06a827732
    Exp1/S45/preloaded.mat: 34f8d8ca4fbea25bbffaa7863a682d5b878c9c1cb5bbf8fe72114d5457f1d151
    Exp1/S47/preloaded.mat: 1c1bd38e07aea36670f5bc77017f575d1b18616c5c846ce9d8ce0fe67eec4dc0
    Exp1/S49/preloaded.mat: 8ed9df17147ca15bed67b1dd9453f7b4f777bdfc47a1816d41e23d56f76bc338
    Exp1/S5/preloaded.mat: bbb6119528fe0898c31a1f7d59186badf579811f2dd86ced4241c896e28fee54
    Exp1/S50/preloaded.mat: 3d8c00724835bd5d377e09e6b6321b4fa1146427e42e90299aa1c226887bf3e3
    Exp1/S51/preloaded.mat: 92edbd53876e9ee521ee9b63379feb5ee358ef28f943b1e611299595b66ca546
    Exp1/S52/preloaded.mat: a56f5ec988f69203b16cf6bad4e1b245b6c8c5a99ac0e89dd1eac0fed892bef1
    Exp1/S54/preloaded.mat: 0194fd331d29c70c2f502f9dffcd9b8e4418708dd67bd3056b1ee11c672fdc53
    Exp1/S55/preloaded.mat: 5f9d5a49df520ea3f63a94d0a06dd0a0fbbe52103ad3ee319a47825f1ea47c3c
    Exp1/S56/preloaded.mat: 9781712cc7048c3b9f3afbbc68b5025cc5828c6104e0cb987eb49d258b5756ad
    Exp1/S6/preloaded.mat: c3a43d1346d23d1b5d07236b291630f9358d6e0df727f3cf4e3ca3237100c39f
    Exp1/S7/preloaded.mat: 3b824351f594983d66119723878f8d9fa3c39d6885bc411460948b3ffa6d296c
    Exp1/S9/preloaded.mat: 2a2d50b48d5510abf78c7669ef61d2969b5e999650fa3c9355548850af172798
    Exp3/S152/preloaded.mat: 9d626971f899166d6303b8b7293a0ebc97481cf35974a515cd4df3d3466ac5cc
    Exp3/S153/preloaded.mat: 2ad8299326d79e66de592e0c32591d035692ad0e4c8e30c2a0e6badd72b9b8e2
    Exp3/S154/preloaded.mat: fcd4c3baa8bd2036eeb02d40f41dada5e7c0cc97240fd4887e858fce7a0b5bd8
    Exp3/S155/preloaded.mat: 4afedf229ee7f62d3899f5aa35243a25f1365de6e89120d4a94cb69037e10d47
    Exp3/S156/preloaded.mat: d91d138f44701d352ca33f595d562e29b561ffa798ec0e620f02e019feb34c58
    Exp3/S157/preloaded.mat: cda314607d3b0b948027a8f15afe37166b5421faf2ae77142bd2a8827364e4e5
    Exp3/S158/preloaded.mat: a8de3652ef044b34b548e431d204e282368281b5971437158253ff1f8e3b828b
    Exp3/S159/preloaded.mat: 1142ac94520d046c59b6b1e03ff465fefad3c136385139b18d3fed82afb70256
    Exp3/S160/preloaded.mat: 5279cc94d29f299619c9fd4a2c85fdb7c50190390e55e30667857cd1daedcfd9
    Exp3/S161/preloaded.mat: a5cb2c0ccfc692d7eb4b3db8d22a159037c4b4e89f5b8c85844cf6952874fd39
    Exp3/S162/preloaded.mat: fa3c167c1c23d688366137420fddef75c45e007083adc3f184d5a4031820eeae
    Exp3/S163/preloaded.mat: d1f55888d84df59939db2d27307f7fd390d7e896088dff6ef044b3f3ddcdad79
    Exp3/S164/preloaded.mat: 6f4d17c6b17510e3d5d617f8ccc8cd7d4eb64b72bd3685098664e4d10b3a276a
    Exp3/S165/preloaded.mat: ed875731c1702c5b854055d4393f3ad832aa8d5b8f14f7d7d19ff9cb25b2662d
    Exp3/S166/preloaded.mat: 9491bfe5f2bec473a47787d3fb59b6dce7915ad8da6e023de35ba863b69635dc
    Exp3/S168/preloaded.mat: bbab18ba6425483f901c11cace10c9fff1d362fbc2e68251170d7f7d8067087c
    Exp3/S169/preloaded.mat: d3df0298d7bf97960284d4467c4ca6c784b6434e176f6f9b51c67e9f01a6d733
    Exp3/S170/preloaded.mat: 881d8670520f0ddaeaa16653cff224ae699e76a6b8ecc2b3cbf5fa9f86afaf64
    Exp3/S171/preloaded.mat: c6f9a23b3665cf86e75eef7b28009d4988809ea2d1824a6413c886c409235e41
    Exp3/S172/preloaded.mat: c8b9434a6bb8718ab3daf761ccf11fe03d66fd64eb7d0039479e297384b1d404
    Exp3/S173/preloaded.mat: b4a5b644b19e7a3c8d7fd0d6fe43e835c87fea11a23e2080599c82fc86f408f8
    Exp3/S174/preloaded.mat: 39c07a60ac9f134e1e50e765116df9661c5701abb71c657ebb95ea5c33e71673
    Exp3/S175/preloaded.mat: 06913f82fdf3cd600dc84b64ec9ede13d9ed2691e990083c9f74462834256f3a
    Exp3/S176/preloaded.mat: 5e9b2fe13c3a709d0df6fe23de34f3665bbfdad33e325431c6e080ea8139a19f
    Exp3/S177/preloaded.mat: 7978c0f0d8fd49476c33cab1933c987d6fae559d4adb522773ab73301a1ee8a9
    Exp3/S178/preloaded.mat: 6f429345c395c2f2af6f04c627c3bd09a4af684abebb10000f30caf7f25ad3cf
    Exp3/S179/preloaded.mat: c816ce7425dd2f8b7bdffd5333cd73d04f179cc13caf758d416010c0dfd5f9cf
    Exp3/S180/preloaded.mat: c0216e7945a2aaed5416a696690bff4f53d2e67f22691abf41a1487d93124cf5
    Exp3/S181/preloaded.mat: ad62d20b16afb2c47bc221aa77e2bf7ac83dd482cb110d37818dd6e10c9a715d
    Exp3/S182/preloaded.mat: 707af6956cb61a6c42f94d0019a3457bc3d35cc489d04e4fdba4d1b1d0e6dbc7
    Exp3/S183/preloaded.mat: 5cb6080d08c577a52a48e0b5cbb2b87861877a4a83ce79848ae3fd6229acd539
    Exp3/S184/preloaded.mat: 64d67f84074e7ee9c34798c7b8cd9b91fee2de8c44caff7320ca5739f787cae4
    Exp3/S185/preloaded.mat: 9c007a536ee490da8b7939d40020c8ae8c90737ca71eb593739070e12096526c
    Exp3/S186/preloaded.mat: a310a2a4e68a20a6c39c3fcabb43e4f56e237088588ee7721cb42b4811c14207
    Exp3/S187/preloaded.mat: bb7d47894499f9bf5d166438fae53126632b33a18ab17c77d2ece8c21e4c395a
    Exp3/S188/preloaded.mat: 190064f39e5adebe9920871580863148ab8826bed98882a17060010356d2cd54
    Exp3/S190/preloaded.mat: 3be7292a7da5ea91c17e53d0e577767903594ebc1b94a2307423fd71f4d2d8a7
    Exp3/S191/preloaded.mat: 9f1c9ef7125bc1ae0e03005e0f460b8f80c73e80c689ed8860aeddbe0937f750
    Exp3/S192/preloaded.mat: 004cfe8aa5760b4f88c43dc741432263f6d5a187a6d4fc0e002e8dd619a9fcd7
    Exp3/S193/preloaded.mat: 8b46d01f2e3f33d33992e0ea6aa554cf9849595c6e7552774dc4744de9c95e2a
    Exp3/S194/preloaded.mat: 34e6399e2852f962845710f99e97d8aa496c350cd495d520a234ea7327d54e7d
    Exp3/S195/preloaded.mat: 91c98cf18eaa480214f3ca0d556540cd94ac6faadc2566a6bc636aec98b26508
    Exp3/S196/preloaded.mat: 470a5ea55eb38805430c170e37e1d311f65ccdbc888abe3e99a30f568a8e867d
    Exp3/S197/preloaded.mat: e2d8db74fef487f9ae561b0287daf9bd84b30a0e2bb3bf5dc83026707292adfe
    Exp3/S198/preloaded.mat: 5f654ec884b15d48a033f1e4c7a6f810388646d2818358cec2f654eea4caec63
    Exp3/S199/preloaded.mat: 7ac1eb15ef4412ad1437056de51e7c85fe89aa3713407b7841dbc51e3f1e8b49
    Exp3/S201/preloaded.mat: c89e17c503719f965c26cc1dbe47dc3406f2e5c1e283d92dcf8be5a8a2e228b2
    Exp3/S202/preloaded.mat: 84c452601b8757a3943a1d2c2cc03f34fafc280526863ae66fb8a826d176e686

drugowitsch2014:
  url: https://raw.githubusercontent.com/DrugowitschLab/CoSMo2017/5fbffc45adea2e7e30407a33931e39fb84219c83/vis_vest/{file}
  citation: Drugowitsch, DeAngelis, Klier, Angelaki & Pouget (2014). eLife, 3, e03005.
  files:
    vis_vest_a.mat: 98302f46401092e2fc1316b557ea8de028f1c0f221105a9d09bd9a4879b76d93
    vis_vest_b.mat: 24cab7d3239ac3001a3bc2a5196fa8e4fbadac8f5429cdac1b7245d7cb157108
    vis_vest_c.mat: b6bed871ef445237d4730104d20f37f685369392444c5e2bd4733b53ad5c9550
    vis_vest_d.mat: 2f1cd1b28313531e39e05061fbb883983c86ed0ef278d5b02ce9645d84662347
    vis_vest_e.mat: 3fb0c904ab205801a5d69a9157cd1bfb5bd5ec0dd05196d333f2fd45aa7fe364
    vis_vest_f.mat: b3c7e9b12edb3eeaaa537825dab0c70da99f0186490bde4123761a3afe03e6ba
    vis_vest_g.mat: d3ffea8ce07fbc240b0a290a7addc7e1122a0090d6b42c3ba441731a8a2f6db7

acerbi2018:
  url: https://raw.githubusercontent.com/lacerbi/visvest-causinf/8768857953800747c44b820c9d5f8e561f0f200a/data/{file}
  citation: Acerbi, Dokka, Angelaki & Ma (2018). PLOS Computational Biology, 14(7), e1006110.
  files:
    10_causalinf_cause.mat: 5e2e670fa6951e7b750b75cadf6e12773f4a52927947b8140c4648666c16115f
    10_causalinf_leftright.mat: 0ad9b7cbbf3a711c7699274c53902b416a2376c503067c642fe7d6ea9b2fa483
    11_causalinf_cause.mat: acc22842b139a7db16f62a7de6ed50310a91a5741a21cb43b95a0cc5f7c0c726
    11_causalinf_leftright.mat: e6fc1946ba5afeeb503fc64923fccdacb9c2c85a32b339d95c98aac789d78b1a
    12_causalinf_cause.mat: bc641052da5d4ae2923b57a0dd929f5142b95939039e45e82d83c37ede9c377f
    12_causalinf_leftright.mat: 9055ef7fc3510d276b9967c9dcf3dca654202334dbf75169b6f8c0f371aefba0
    13_causalinf_cause.mat: e181298b3befbaf0ed063a5e089ed90fae6dec8f64a5f75733cb92fc9eb2fcf8
    13_causalinf_leftright.mat: 0bfc839548e99947c4913f7ae768afd3331c5568b8797199ec531991f0a82e06
    16_causalinf_cause.mat: 1eba674d50b3b61459ec71b31019578250ff1e698b6ce9715ec659c6315da3cb
    16_causalinf_leftright.mat: 2cd5c1d235d6afe02ae57bf5f3a87867321fa7dec7a9ea80905366813d5093e1
    1_causalinf_cause.mat: f1c41ca9ba31e912aac1386ab9f931318cd3b35ab6c61e81ceed3ee3c3f9db55
    1_causalinf_leftright.mat: b4454c5b46e2cc750461531d1dee9c164d3e915fdc8c26f6067231385f39a752
    2_causalinf_cause.mat: 8e9692a2686628a157ca2e0112f9634eadd6060998bef3d65acf579560d40abb
    2_causalinf_leftright.mat: e8ac96cb0c7c56537dd0eb7aae53bd61e8d9cce2f220dde1ab192bfb8abf6d18
    3_causalinf_cause.mat: 8e1bbcdf51010add1a565bdfb93af635432a3f2b0fe6bed8f7d14a5d0781de5d
    3_causalinf_leftright.mat: b30fff2298613cbd56e208c8e1a8ad99c457bd3e9c6ecd665964b20d11e7f752
    4_causalinf_cause.mat: c75720d962c2c6baa9090cf668c011f6b0329fafac1355039936cf1370d3de12
    4_causalinf_leftright.mat: 939e9f092aa805363f64c5bcd1c2bf25644d08491e49f83baeba7a73b6cf30de
    6_causalinf_cause.mat: 5d8d0bf839c093a070e18e894200b806f81ad998f9225cc5715dbbd11b6c9eed
    6_causalinf_leftright.mat: 2376c3f3e0c4edc5ab7b735bea7af0afb8b342d5b8c8e81ab86f43b35b6412fe
    8_causalinf_cause.mat: 21dde1b5b53b630d0648f9d2bc73ecd600e01d227ebb57a63bb1cdf87f22fc3b
    8_causalinf_leftright.mat: 83ab25ec4acdd8fab85f16d11ff0a24d73229483fb9f32feabd4a31e5786502a
