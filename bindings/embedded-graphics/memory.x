/* A small Cortex-M4. qemu's mps2-an386 board has its memory at these addresses. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 128K
  RAM : ORIGIN = 0x20000000, LENGTH = 32K
}
