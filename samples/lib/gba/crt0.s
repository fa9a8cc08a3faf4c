/* The cartridge header and start-up code. Real hardware also wants Nintendo's logo, which gbafix adds. */
    .section .crt0, "ax"
    .arm
    .global _start
_start:
    b start
    .space 156                  /* logo */
    .space 12 + 4 + 2           /* title, game code, maker */
    .byte 0x96
    .space 10
    .byte -(0x19 + 0x96) & 0xFF /* checksum of the bytes from the title on */
    .space 2

start:
    ldr sp, =0x03007F00

    ldr r0, =__data_start
    ldr r1, =__data_end
    ldr r2, =__data_source
copy_data:
    cmp r0, r1
    ldrlo r3, [r2], #4
    strlo r3, [r0], #4
    blo copy_data

    ldr r1, =__bss_end
    mov r3, #0
clear_bss:
    cmp r0, r1
    strlo r3, [r0], #4
    blo clear_bss

    ldr r0, =main
    mov lr, pc
    bx r0
halt:
    b halt
    .ltorg

/* mGBA takes a small ROM for a multiboot image if EWRAM addresses stand this near the header. */
    .org 0x2C4
