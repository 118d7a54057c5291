"""The first step: turns the submission into one file that can affect a simulation only through its ports.

The step sees nothing of the hole, so there is nothing to `include. Icarus preprocesses the sources, once. Every later
tool gets the tokens written here, with no macro or comment left, so all read the same design, and no name can be
pasted together after it has been looked at.
"""
import re
import sys
from collections.abc import Iterator

from tokens import Token, after_group, blank, definitions, join, split, text_at
from tools import DESIGN, TOP, Refused, iverilog, main, read, show, system_verilog, write

HARMLESS = set("""
    signed unsigned clog2 bits size left right low high increment dimensions unpacked_dimensions
    countones countbits onehot onehot0 isunknown time stime realtime
    rtoi itor realtobits bitstoreal shortrealtobits bitstoshortreal
    abs min max ln log10 exp sqrt pow floor ceil hypot sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh
    sformat sformatf swrite swriteb swriteo swriteh sscanf test$plusargs fatal
    setup hold setuphold recovery removal recrem skew timeskew fullskew period width nochange
""".split())
# These would change how the testbench prints.
IGNORED = set("""
    dumpfile dumpvars dumpon dumpoff dumpall dumpflush dumplimit timeformat printtimescale monitoron monitoroff fflush
""".split())
# The design prints on standard error, so none of its lines can pass for the testbench's.
STANDARD_ERROR = "32'h8000_0002"
PRINTS = {task + radix: f"$f{task}{radix}" for task in ("display", "write", "strobe") for radix in ("", "b", "o", "h")}
PRINTS |= dict.fromkeys(("info", "warning", "error"), "$fdisplay")
MONITORS = {f"monitor{radix}": f"$fstrobe{radix}" for radix in ("", "b", "o", "h")}
# Directives that change nothing here, each with the number of words that it takes.
IDLE = {"`resetall": 0, "`celldefine": 0, "`endcelldefine": 0, "`default_nettype": 1, "`line": 3,
        "`begin_keywords": 1, "`end_keywords": 0, "`delay_mode_zero": 0, "`delay_mode_unit": 0,
        "`delay_mode_path": 0, "`delay_mode_distributed": 0}


def refuse(tokens: list[Token], index: int, why: str) -> Refused:
    """Quotes the line, since an `include or a macro may have changed its number."""
    start = next((at for at in range(index, -1, -1) if "\n" in tokens[at].gap), 0)
    end = next((at for at in range(index + 1, len(tokens)) if "\n" in tokens[at].gap), len(tokens))
    line = "".join(token.gap + token.text for token in tokens[max(start, index - 20):min(end, index + 20)]).strip()
    return Refused(f"error: a design may not use {tokens[index].text}, {why}:\n    {line}")


def preprocess(sources: list[str]) -> str:
    # The sources as they are go first, for messages with the author's own file names and line numbers.
    compiled, said = iverilog("-grelative-include", "-t", "null", "-s", TOP, *sources)
    if not compiled:
        raise Refused(said + advice(sources, said))
    show(said)
    compiled, said = iverilog("-grelative-include", "-E", "-o", DESIGN, *sources)
    if not compiled:
        raise Refused(said)
    return read(DESIGN)


def advice(sources: list[str], said: str) -> str:
    if "Unable to find the root module" in said:
        return f"The design's top module must be named {TOP}.\n"
    if not system_verilog() and iverilog("-g2012", "-grelative-include", "-t", "null", "-s", TOP, *sources)[0]:
        return "This is SystemVerilog, and the hole takes only Verilog-2005.\n"
    return ""


def without_attributes(tokens: list[Token]) -> Iterator[Token]:
    """Attributes such as blackbox and keep_hierarchy speak to the synthesis tool alone."""
    start = None
    for index, token in enumerate(tokens):
        if start is None:
            opens = token.text == "(" and text_at(tokens, index + 1) == "*" and text_at(tokens, index + 2) != ")"
            if opens:
                start = index
            else:
                yield token
        elif token.text == ")" and tokens[index - 1].text == "*":
            yield blank(tokens[start:index + 1])
            start = None


def without_unused_modules(tokens: list[Token]) -> list[Token]:
    """People leave their own testbench in the file, with its $finish."""
    spans: dict[str, range] = {}
    end = 0
    for start, name in definitions(tokens):
        if start >= end and tokens[start].text in ("module", "macromodule"):
            end = next((at + 1 for at in range(start, len(tokens)) if tokens[at].text == "endmodule"), len(tokens))
            end += 2 * (text_at(tokens, end) == ":")
            spans[name] = range(start, min(end, len(tokens)))
    wanted = [TOP]
    while wanted:
        wanted += [tokens[at].name for at in spans.pop(wanted.pop(), ()) if tokens[at].name in spans]
    unused = {at for span in spans.values() for at in span}
    return [blank([token]) if at in unused else token for at, token in enumerate(tokens)]


def system_call(tokens: list[Token], index: int) -> tuple[list[Token], int]:
    """What takes the place of the system name at `index`, and where to go on."""
    token = tokens[index]
    name = token.text[1:]
    has_list = text_at(tokens, index + 1) == "("
    if name in HARMLESS:
        return [token], index + 1
    if name in ("finish", "stop"):  # allowed as a guard that is never reached
        return [token._replace(text="$fatal")], index + 1
    if name in IGNORED:
        end = after_group(tokens, index + 1) if has_list else index + 1
        return [blank(tokens[index:end]), *split(f' $fwrite({STANDARD_ERROR}, "")')], end
    if name in PRINTS or name in MONITORS:
        call = [token._replace(text=PRINTS.get(name) or MONITORS[name]), *split(f"({STANDARD_ERROR}")]
        if not has_list:
            return call + split(")"), index + 1
        return call + split("" if text_at(tokens, index + 2) == ")" else ","), index + 2
    raise refuse(tokens, index, "which reaches outside it")


def check_token(tokens: list[Token], index: int) -> None:
    token = tokens[index]
    if token.text in ("force", "release"):
        raise refuse(tokens, index, "which can override the testbench's signals")
    if token.text in ("program", "bind") and system_verilog():
        raise refuse(tokens, index, "which belongs in a testbench")
    # Icarus takes \$finish for $finish, and Yosys takes \$dff for a cell of its own.
    if token.kind == "escaped" and not re.fullmatch(r"[\w.:+\-\[\]<>][\w.:+\-\[\]<>$]*", token.name, re.ASCII):
        raise refuse(tokens, index, "an escaped name with unusual characters")
    if token.kind == "mark" and not re.fullmatch(r"""[^"`\\\x00-\x20\x7f-\xff]?""", token.text):
        raise refuse(tokens, index, "a stray character")
    if token.kind == "directive" and not (token.text.startswith("`timescale") and token.text.endswith("s")):
        raise refuse(tokens, index, "a directive that the checker does not know")


def confined(tokens: list[Token]) -> Iterator[Token]:
    index = 0
    while index < len(tokens):
        token = tokens[index]
        end = index + 1
        if token.kind == "system":
            replacement, end = system_call(tokens, index)
            yield from replacement
        elif token.text in IDLE:
            end += IDLE[token.text]
            yield blank(tokens[index:end])
        elif token.text in ("unique", "unique0", "priority") and system_verilog():
            yield blank([token])  # the simulator would print their warnings among the testbench's lines
        else:
            check_token(tokens, index)
            yield token
        index = end


def vet() -> None:
    sources = [argument for argument in sys.argv[1:] if argument != "systemverilog"]
    tokens = list(without_attributes(split(preprocess(sources))))
    write(DESIGN, join(confined(without_unused_modules(tokens))))


if __name__ == "__main__":
    main(vet)
