unit Printer;
interface

var Lst: Text;

implementation
end.
