/* Code and constants stay in ROM. Variables, and functions marked IWRAM_CODE, go to the fast RAM. */
ENTRY(_start)

MEMORY {
    rom   : ORIGIN = 0x08000000, LENGTH = 32M
    iwram : ORIGIN = 0x03000000, LENGTH = 30K /* the rest is for the stack and the BIOS */
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
}

PHDRS {
    code PT_LOAD;
    variables PT_LOAD FLAGS(6);
}

SECTIONS {
    .text : {
        KEEP(*(.crt0))
        *(.text .text.* .glue_7 .glue_7t .v4_bx .rodata .rodata.*)
        . = ALIGN(4);
    } > rom :code

    .ARM.exidx : { *(.ARM.exidx*) } > rom :code

    .data : ALIGN(4) {
        __data_start = .;
        *(.iwram .data .data.*)
        . = ALIGN(4);
        __data_end = .;
    } > iwram AT > rom :variables
    __data_source = LOADADDR(.data);

    .bss (NOLOAD) : {
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        __bss_end = .;
    } > iwram :NONE

    .ewram (NOLOAD) : { *(.ewram) } > ewram :NONE
}
