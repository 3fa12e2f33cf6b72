key: antler_form
name: Antler form
about: The shape of antlers, on a horse that has them.
priority: 231
phase: magical
kind: part
since: 0.2.0
part_of: antlers
alleles: Frk Brw Pal Crn n
hardy_weinberg: {Frk: 0.5, Brw: 0.12, Pal: 0.08, Crn: 0.08, n: rest}
outcomes:
  - {id: antler-palmate, name: Palmate antlers, pairs: Pal/_, called: palmate *}
  - {id: antler-crowned, name: Crowned antlers, pairs: Crn/_, called: crowned *}
  - {id: antler-brow, name: Brow-tined antlers, pairs: Brw/_, called: brow-tined *}
  - {id: antler-forked, name: Forked antlers, pairs: Frk/_, called: forked *}
  - {id: antler-spike, name: Spike antlers, called: spike *}
