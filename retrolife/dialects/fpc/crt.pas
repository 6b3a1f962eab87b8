{ Turbo Pascal's Crt, in place of Free Pascal's own. The screen is the machine's, at the other end of a pipe. }
unit Crt;
{$mode objfpc}{$H+}{$R-}{$Q-}{$S-}
interface

const BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;
      Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
      DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
      Yellow = 14; White = 15; Blink = 128;
var TextAttr: byte = LightGray;
    LastMode: word = CO80;
    WindMin: word = 0; WindMax: word = $184F;   { the row in the high byte and the column in the low, from 0 }
    CheckBreak, CheckEOF, CheckSnow, DirectVideo: boolean;

procedure TextMode(Mode: word);
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure Window(Left, Top, Right, Bottom: longint);
procedure GotoXY(X, Y: longint);
function WhereX: longint;
function WhereY: longint;
procedure TextColor(Color: byte);
procedure TextBackground(Color: byte);
procedure NormVideo;
procedure HighVideo;
procedure LowVideo;
function ReadKey: char;
function KeyPressed: boolean;
procedure Delay(Milliseconds: longint);
procedure Sound(Hertz: word);
procedure NoSound;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;
procedure AssignCrt(var F: text);

implementation
uses RetrolifeLink;

var Shown: byte = LightGray;   { the attribute that the machine has; a program may assign TextAttr }
    WriteOut, ReadIn: procedure(var F: TextRec);

procedure Tell(const Call: string);
begin
  if not HasScreen then Exit;
  if Shown <> TextAttr then begin
    Shown := TextAttr;
    Send('"text_background",' + Number(Shown shr 4 and 7)); Send('"text_color",' + Number(Shown and $8F))
  end;
  if Call <> '' then Send(Call)
end;

procedure WriteInColour(var F: TextRec);
begin if Shown <> TextAttr then Tell(''); WriteOut(F) end;

function Position(const Call: string): longint;
var Error: longint;
begin if HasScreen then Val(Ask(Call), Result, Error) else Result := 1 end;

function Columns: longint; begin if LastMode = CO40 then Result := 40 else Result := 80 end;
function Rows: longint; begin if LastMode > Font8x8 then Result := 50 else Result := 25 end;

procedure Window(Left, Top, Right, Bottom: longint);
begin
  if (Left < 1) or (Top < 1) or (Left > Right) or (Top > Bottom) or (Right > Columns) or (Bottom > Rows) then Exit;
  WindMin := (Top - 1) shl 8 + Left - 1; WindMax := (Bottom - 1) shl 8 + Right - 1;
  Tell('"window",' + Number(Left) + ',' + Number(Top) + ',' + Number(Right) + ',' + Number(Bottom))
end;

procedure TextMode(Mode: word);
begin
  if Mode <= CO40 then LastMode := CO40 else LastMode := CO80 + Mode and Font8x8;
  TextAttr := LightGray; Shown := TextAttr;
  WindMin := 0; WindMax := (Rows - 1) shl 8 + Columns - 1;
  Tell('"text_mode",' + Number(LastMode))
end;

procedure ClrScr; begin Tell('"clr_scr"') end;
procedure ClrEol; begin Tell('"clr_eol"') end;
procedure InsLine; begin Tell('"ins_line"') end;
procedure DelLine; begin Tell('"del_line"') end;
procedure GotoXY(X, Y: longint); begin Tell('"goto_xy",' + Number(X) + ',' + Number(Y)) end;
function WhereX: longint; begin Result := Position('"where_x"') end;
function WhereY: longint; begin Result := Position('"where_y"') end;

procedure TextColor(Color: byte); begin TextAttr := TextAttr and $70 or Color and $0F or Blink * Ord(Color > $0F) end;
procedure TextBackground(Color: byte); begin TextAttr := TextAttr and $8F or (Color and 7) shl 4 end;
procedure NormVideo; begin TextAttr := LightGray end;
procedure HighVideo; begin TextAttr := TextAttr or 8 end;
procedure LowVideo; begin TextAttr := TextAttr and not 8 end;

function ReadKey: char; begin Result := RetrolifeLink.ReadKey end;
function KeyPressed: boolean; begin Result := RetrolifeLink.KeyPressed end;
procedure Delay(Milliseconds: longint); begin if HasScreen then Ask('"delay",' + Number(Milliseconds)) end;

procedure Sound(Hertz: word); begin Tell('"sound",' + Number(Hertz)) end;
procedure NoSound; begin Sound(0) end;

{ The machine's cursor has one size. }
procedure CursorOn; begin Tell('"show_cursor",1') end;
procedure CursorOff; begin Tell('"show_cursor",0') end;
procedure CursorBig; begin CursorOn end;

procedure Nothing(var F: TextRec); begin end;

procedure OpenCrt(var F: TextRec);
begin
  F.CloseFunc := @Nothing; F.FlushFunc := nil; F.InOutFunc := ReadIn;
  if F.Mode <> fmInput then begin F.Mode := fmOutput; F.InOutFunc := @WriteInColour; F.FlushFunc := @WriteInColour end
end;

procedure AssignCrt(var F: text);
begin Assign(F, ''); TextRec(F).OpenFunc := @OpenCrt end;

initialization
  CodePointer(WriteOut) := TextRec(Output).InOutFunc; CodePointer(ReadIn) := TextRec(Input).InOutFunc;
  TextRec(Output).InOutFunc := @WriteInColour; TextRec(Output).FlushFunc := @WriteInColour
end.
