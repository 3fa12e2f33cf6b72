key: diet
name: Diet
priority: 5
phase: natural
kind: diet
alleles: Dany Dmeat Dfish Dveg Dwht Dhum Dcake Dpot Dlava Dwat Ding Dgem Dbld Dbone n
founders: {Dany/Dany: 1, Dmeat/Dmeat: 1, Dfish/Dfish: 1, Dveg/Dveg: 1, Dwht/Dwht: 1, Dhum/Dhum: 1,
     Dcake/Dcake: 1, Dpot/Dpot: 1, Dlava/Dlava: 1, Dwat/Dwat: 1, Ding/Ding: 1, Dgem/Dgem: 1,
     Dbld/n: 3, n/n: 85}
splice: {Dany/n: 1, Dmeat/n: 1, Dfish/n: 1, Dveg/n: 1, Dwht/n: 1, Dhum/n: 1, Dcake/n: 1, Dpot/n: 1,
     Dlava/n: 1, Dwat/n: 1, Ding/n: 1, Dgem/n: 1, Dbone/n: 1}
outcomes:
  - {id: anything, name: Anything edible, pairs: Dany/Dany}
  - {id: raw-meat, name: Raw meat only, pairs: Dmeat/Dmeat}
  - {id: fish, name: Fish only, pairs: Dfish/Dfish}
  - {id: raw-vegetables, name: Raw vegetables only, pairs: Dveg/Dveg}
  - {id: wheat, name: Wheat only, pairs: Dwht/Dwht}
  - {id: human-food, name: Cooked food only, pairs: Dhum/Dhum}
  - {id: cake, name: Cake only, pairs: Dcake/Dcake}
  - {id: potion, name: Potions only, pairs: Dpot/Dpot}
  - {id: lava, name: Lava only, pairs: Dlava/Dlava}
  - {id: water, name: Water only, pairs: Dwat/Dwat}
  - {id: ingot, name: One metal only, pairs: Ding/Ding}
  - {id: gem, name: One gem only, pairs: Dgem/Dgem}
  - {id: blood, name: Blood only, pairs: Dbld/Dbld}
  - {id: bone, name: Bones only, pairs: Dbone/Dbone}
  - {id: wild}
