    .incbin "build/room.chr"
    chr_offset $1000
    .incbin "build/hero.chr"
