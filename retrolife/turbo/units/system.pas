{ What Pascal cannot declare, such as Write, is in parser/standard.py. A built-in routine may have default
  values, and `out` parameters. }
unit System;
interface

type
  SmallInt = Integer; Cardinal = LongWord; DWord = LongWord; ShortString = string; TextFile = Text;
  Extended = Double; Comp = Double; ByteBool = Boolean;

const
  MaxInt = 32767; MaxLongInt = 2147483647; Pi = 3.14159265358979324; SegB800 = $B800;
  FileMode: Byte = 2; Test8086: Byte = 2; Test8087: Byte = 3;

var
  Input, Output: Text;
  RandSeed: LongInt; ExitCode, InOutRes: Integer; ExitProc, ErrorAddr, HeapError: Pointer;

procedure Halt(Code: LongInt = 0);
procedure RunError(Code: Byte = 0);
function ParamCount: Word;
function ParamStr(Index: Word): string;
procedure Randomize;

function Sqrt(X: Real): Real;
function Sin(X: Real): Real;
function Cos(X: Real): Real;
function ArcTan(X: Real): Real;
function Exp(X: Real): Real;
function Ln(X: Real): Real;
function Int(X: Real): Real;
function Frac(X: Real): Real;

function Copy(S: string; Index, Count: LongInt): string;
function Pos(Part, S: string): Byte;
procedure Insert(Part: string; var S: string; Index: LongInt);
procedure Delete(var S: string; Index, Count: LongInt);
function UpCase(C: Char): Char;

procedure FillChar(var Target; Count: LongInt; Value: AnyByte);
procedure Move(const Source; var Target; Count: LongInt);
procedure GetMem(var P: Pointer; Size: LongInt);
procedure FreeMem(P: Pointer; Size: LongInt = 0);
procedure Mark(out P: Pointer);
procedure Release(P: Pointer);
function HeapOrg: Pointer;
function HeapPtr: Pointer;
function HeapEnd: Pointer;
function MemAvail: LongInt;
function MaxAvail: LongInt;

procedure Assign(var F: AnyFile; Name: string);
procedure Append(var F: Text);
procedure Close(var F: AnyFile);
procedure Flush(var F: Text);
procedure Erase(var F: AnyFile);
procedure Rename(var F: AnyFile; Name: string);
function Eof(var F: AnyFile = Input): Boolean;
function Eoln(var F: Text = Input): Boolean;
function SeekEof(var F: Text = Input): Boolean;
function SeekEoln(var F: Text = Input): Boolean;
procedure SetTextBuf(var F: Text; var Buffer; Size: Word = 0);
procedure Seek(var F: AnyFile; Position: LongInt);
function FilePos(var F: AnyFile): LongInt;
function FileSize(var F: AnyFile): LongInt;
procedure Truncate(var F: AnyFile);
procedure BlockRead(var F: AnyFile; var Target; Count: LongInt; var Done = nil);
procedure BlockWrite(var F: AnyFile; const Source; Count: LongInt; var Done = nil);
function IOResult: Integer;
procedure ChDir(Path: string);
procedure MkDir(Path: string);
procedure RmDir(Path: string);
procedure GetDir(Drive: Byte; var Path: string);

implementation
end.
