#include "libconv/layout/sheet_order.h"

static Size block_of(const SheetOrder *order, Size cells) {
    return order->block.width ? order->block : cells;
}

size_t sheet_length(const SheetOrder *order, Size cells) {
    if (!order->stride)
        return (size_t)cells.width * (size_t)cells.height;
    Size block = block_of(order, cells);
    int blocks = cells.width / block.width * (cells.height / block.height);
    return (size_t)divide_up(blocks, order->stride / block.width) * (size_t)(block.height * order->stride);
}

size_t sheet_position(const SheetOrder *order, Size cells, int column, int row) {
    Size block = block_of(order, cells);
    int index = row / block.height * (cells.width / block.width) + column / block.width;
    int x = column % block.width, y = row % block.height;
    int position =
        index * block.width * block.height + (order->columns ? x * block.height + y : y * block.width + x);
    if (order->stride) {
        int abreast = order->stride / block.width;
        position = (index / abreast * block.height + y) * order->stride + index % abreast * block.width + x;
    }
    return (size_t)position;
}
