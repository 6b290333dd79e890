"""Sixteen coils and inputs on pymodbus, which does the framing. Each write is printed as it was decoded."""
import asyncio
import sys

from pymodbus import FramerType
from pymodbus.server import ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice


async def print_write(function, _start, address, _count, _registers, values):
    if values is not None:
        print(f"write {function} {address} {int(values[0])}", flush=True)


async def serve(framing, port):
    coils = [SimData(0, values=[False] * 16, datatype=DataType.BITS)]
    # The third input is off, and so its door is open.
    inputs = [SimData(0, values=[index != 2 for index in range(16)], datatype=DataType.BITS)]
    registers = [[SimData(0, datatype=DataType.REGISTERS)] for _ in range(2)]
    board = SimDevice(7, simdata=(coils, inputs, *registers), action=print_write)
    framer = FramerType.SOCKET if framing == "tcp" else FramerType.RTU
    server = ModbusTcpServer(board, framer=framer, address=("127.0.0.1", int(port)))
    await server.serve_forever(background=True)
    print("listening", flush=True)
    await server.serving


asyncio.run(serve(*sys.argv[1:]))
