{ The constants are those of dos/bgi/constants.py. }
unit Graph;
interface

type
  PointType = record X, Y: Integer end;
  PaletteType = record Size: Byte; Colors: array[0..MaxColors] of ShortInt end;
  LineSettingsType = record LineStyle, Pattern, Thickness: Word end;
  TextSettingsType = record Font, Direction, CharSize, Horiz, Vert: Word end;
  FillSettingsType = record Pattern, Color: Word end;
  FillPatternType = array[1..8] of Byte;
  ViewPortType = record X1, Y1, X2, Y2: Integer; Clip: Boolean end;
  ArcCoordsType = record X, Y, XStart, YStart, XEnd, YEnd: Integer end;

var GraphGetMemPtr, GraphFreeMemPtr: Pointer;

procedure InitGraph(var Driver, Mode: Integer; Path: string);
procedure DetectGraph(out Driver, Mode: Integer);
procedure CloseGraph;
procedure RestoreCrtMode;
procedure SetGraphMode(Mode: Integer);
procedure GraphDefaults;
function GetGraphMode: Integer;
function GetMaxMode: Integer;
procedure GetModeRange(Driver: Integer; out LoMode, HiMode: Integer);
function GetModeName(Mode: Integer): string;
function GetDriverName: string;
function GetMaxX: Integer;
function GetMaxY: Integer;
procedure GetAspectRatio(out XAsp, YAsp: Word);
procedure SetAspectRatio(XAsp, YAsp: Word);
function GraphResult: Integer;
function GraphErrorMsg(Code: Integer): string;
function InstallUserDriver(Name: string; AutoDetect: Pointer): Integer;
function RegisterBGIDriver(Driver: Pointer): Integer;
function InstallUserFont(Name: string): Integer;
function RegisterBGIFont(Font: Pointer): Integer;
procedure SetGraphBufSize(Size: Word);

procedure SetActivePage(Page: Word);
procedure SetVisualPage(Page: Word);
procedure SetViewPort(X1, Y1, X2, Y2: Integer; Clip: Boolean);
procedure GetViewSettings(out ViewPort: ViewPortType);
procedure ClearDevice;
procedure ClearViewPort;

procedure SetColor(Color: Word);
function GetColor: Word;
function GetMaxColor: Word;
procedure SetBkColor(Color: Word);
function GetBkColor: Word;
procedure SetPalette(ColorNum: Word; Color: ShortInt);
procedure SetAllPalette(const Palette);
procedure SetRGBPalette(ColorNum, Red, Green, Blue: Integer);
procedure GetPalette(out Palette: PaletteType);
procedure GetDefaultPalette(out Palette: PaletteType);
function GetPaletteSize: Integer;

procedure SetLineStyle(LineStyle, Pattern, Thickness: Word);
procedure GetLineSettings(out Settings: LineSettingsType);
procedure SetWriteMode(WriteMode: Integer);
procedure SetFillStyle(Pattern, Color: Word);
procedure GetFillSettings(out Settings: FillSettingsType);
procedure SetFillPattern(const Pattern: FillPatternType; Color: Word);
procedure GetFillPattern(out Pattern: FillPatternType);

procedure PutPixel(X, Y: Integer; Color: Word);
function GetPixel(X, Y: Integer): Word;
procedure MoveTo(X, Y: Integer);
procedure MoveRel(DX, DY: Integer);
function GetX: Integer;
function GetY: Integer;
procedure Line(X1, Y1, X2, Y2: Integer);
procedure LineTo(X, Y: Integer);
procedure LineRel(DX, DY: Integer);
procedure Rectangle(X1, Y1, X2, Y2: Integer);
procedure Bar(X1, Y1, X2, Y2: Integer);
procedure Bar3D(X1, Y1, X2, Y2: Integer; Depth: Word; Top: Boolean);
procedure DrawPoly(Count: Word; const Points);
procedure FillPoly(Count: Word; const Points);
procedure FloodFill(X, Y: Integer; Border: Word);
procedure Circle(X, Y: Integer; Radius: Word);
procedure Arc(X, Y: Integer; StartAngle, EndAngle, Radius: Word);
procedure Ellipse(X, Y: Integer; StartAngle, EndAngle, XRadius, YRadius: Word);
procedure FillEllipse(X, Y: Integer; XRadius, YRadius: Word);
procedure PieSlice(X, Y: Integer; StartAngle, EndAngle, Radius: Word);
procedure Sector(X, Y: Integer; StartAngle, EndAngle, XRadius, YRadius: Word);
procedure GetArcCoords(out Coords: ArcCoordsType);

procedure SetTextStyle(Font, Direction, CharSize: Word);
procedure SetTextJustify(Horiz, Vert: Word);
procedure SetUserCharSize(MultX, DivX, MultY, DivY: Word);
procedure GetTextSettings(out Settings: TextSettingsType);
function TextWidth(S: string): Word;
function TextHeight(S: string): Word;
procedure OutText(S: string);
procedure OutTextXY(X, Y: Integer; S: string);

function ImageSize(X1, Y1, X2, Y2: Integer): Word;
procedure GetImage(X1, Y1, X2, Y2: Integer; var BitMap);
procedure PutImage(X, Y: Integer; const BitMap; Mode: Word);

implementation
end.
