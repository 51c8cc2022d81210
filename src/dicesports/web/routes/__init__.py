"""The pages and endpoints, a module to a subject. Each offers `routes`."""

from starlette.convertors import IntegerConvertor, register_url_convertor


class _RowNumber(IntegerConvertor):
    """No row has a longer number, and Python refuses to read one of thousands of digits."""

    regex = "[0-9]{1,18}"


register_url_convertor("int", _RowNumber())
